//! `preview` in a real window, on a virtual X screen that is read as a file and driven by xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::program::Folder;

const MISSING: &str = "Xvfb and xdotool are needed; `scripts/test` installs them";
const WIDTH: usize = 640;
const HEIGHT: usize = 320;
/// The middle of the picture, which fills the window left of the panel.
const CENTRE: [usize; 2] = [160, 160];
/// The right end of the first property's slider.
const SLIDER_END: [usize; 2] = [532, 69];

/// Red is the slider, green is the include's, and blue says that the camera has gone round.
const SHADER: &str = "Shader \"Test\" { Properties { _Red (\"Red\", Range(0, 1)) = 0 }
SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include \"Green.cginc\"
float _Red;
float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
float4 frag() : SV_Target { return float4(_Red > 0.5, GREEN, normalize(_WorldSpaceCameraPos).x < -0.5, 1); }
ENDCG } } }";

/// A process that ends with the test, however that ends.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Screen {
    _server: Owned,
    display: String,
    folder: Folder,
}

impl Screen {
    fn new() -> Self {
        let folder = Folder::with(&[]);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
        ]);
        server.arg(format!("{WIDTH}x{HEIGHT}x24")).arg("-fbdir").arg(folder.path());
        let mut server = Owned(server.stdout(Stdio::piped()).spawn().expect(MISSING));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        Self { _server: server, display: format!(":{}", number.expect(MISSING).unwrap()), folder }
    }

    /// The pixels, top row first. They are the end of an XWD file.
    fn pixels(&self) -> Vec<[u8; 3]> {
        let file = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * WIDTH * HEIGHT..].as_chunks().0;
        pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    #[track_caller]
    fn wait_until(&self, what: &str, holds: impl Fn(&[[u8; 3]]) -> bool) {
        let start = Instant::now();
        while !holds(&self.pixels()) {
            assert!(start.elapsed().as_secs() < 120, "the window never showed {what}");
            sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    fn wait_for_ball(&self, color: [u8; 3]) {
        let [x, y] = CENTRE;
        self.wait_until(&format!("a ball of {color:?}"), |pixels| pixels[y * WIDTH + x] == color);
    }

    fn mouse(&self, [x, y]: [usize; 2], actions: &str) {
        let line = format!("mousemove {x} {y} {actions}");
        let mut xdotool = Command::new("xdotool");
        let status = xdotool.args(line.split_whitespace()).env("DISPLAY", &self.display).status();
        assert!(status.expect(MISSING).success());
    }
}

fn count(pixels: &[[u8; 3]], matches: impl Fn([u8; 3]) -> bool) -> usize {
    pixels.iter().filter(|&&pixel| matches(pixel)).count()
}

#[test]
fn the_window_follows_the_mouse_and_the_files() {
    let screen = Screen::new();
    let folder = Folder::with(&[("A.shader", SHADER), ("Green.cginc", "#define GREEN 1\n")]);
    let mut preview = folder.command(&["preview", "A.shader", "--size", "320x320"]);
    preview.env("DISPLAY", &screen.display).env_remove("WAYLAND_DISPLAY");
    let _window = Owned(preview.env("WINIT_X11_SCALE_FACTOR", "1").spawn().unwrap());
    screen.wait_for_ball([0, 255, 0]);

    screen.mouse(SLIDER_END, "mousedown 1");
    screen.wait_for_ball([255, 255, 0]);
    screen.mouse(SLIDER_END, "mouseup 1");

    // Saved as careful editors do: a new file takes the old one's place. The slider stays.
    folder.write("draft", "#define GREEN 0\n");
    fs::rename(folder.join("draft"), folder.join("Green.cginc")).unwrap();
    screen.wait_for_ball([255, 0, 0]);

    // A drag is only seen as one if the button is down in some frame, so it goes on until then.
    screen.mouse([20, 160], "mousedown 1");
    screen.wait_until("the ball from the side", |pixels| {
        screen.mouse([20, 160], "sleep 0.2 mousemove 245 160 sleep 0.2");
        pixels[CENTRE[1] * WIDTH + CENTRE[0]] == [255, 0, 255]
    });
    screen.mouse([245, 160], "mouseup 1");

    let area = |pixels: &[[u8; 3]]| count(pixels, |pixel| pixel == [255, 0, 255]);
    let before = area(&screen.pixels());
    screen.mouse(CENTRE, "click --repeat 4 4");
    screen.wait_until("a nearer ball", |pixels| area(pixels) > before * 3 / 2);

    folder.write("A.shader", SHADER.replace("_Red >", "_Rde >"));
    screen.wait_until("the error's text over the dimmed ball", |pixels| {
        area(pixels) == 0 && count(pixels, |[red, green, _]| red > 150 && green < red - 40) > 100
    });

    // The camera stays where it was put, too.
    folder.write("A.shader", SHADER.replace("GREEN,", "1 - GREEN,"));
    screen.wait_for_ball([255, 255, 255]);
}

#[test]
fn with_no_screen_it_points_to_render() {
    let folder = Folder::with(&[("A.shader", SHADER)]);
    let mut preview = folder.command(&["preview", "A.shader"]);
    let run = crate::program::Run::of(preview.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(run.exits(1).err.contains("`render` draws a picture"));
}
