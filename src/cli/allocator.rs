//! The program's allocator, for a process that lives a few milliseconds.
//!
//! The main thread's first megabytes come from one region of huge pages, which spares hundreds of
//! page faults, and freed blocks are reused by size. All else goes to the system. mimalloc, snmalloc
//! and rpmalloc each take longer to start than they save in one conversion.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    ptr,
    sync::OnceLock,
};

const HUGE_PAGE: usize = 2 << 20;
const REGION_BYTES: usize = 3 * HUGE_PAGE;
const LARGEST_BLOCK: usize = 256 << 10;
/// Every block's size is a multiple of this.
const ALIGNMENT: usize = 16;

/// The region's address. It is never given back.
static REGION: OnceLock<usize> = OnceLock::new();

thread_local! {
    /// The start and length of what is left of the region. Only one thread has any.
    static UNUSED: Cell<(*mut u8, usize)> = const { Cell::new((ptr::null_mut(), 0)) };
    /// For each class, the last block that this thread freed, which holds a pointer to the one before.
    static FREED: [Cell<*mut u8>; Class::COUNT] =
        const { [const { Cell::new(ptr::null_mut()) }; Class::COUNT] };
}

/// The system's allocator, until [`Allocator::reserve`] is called.
pub struct Allocator;

impl Allocator {
    /// Gives the region to the first thread that calls this.
    pub fn reserve() {
        const LAYOUT: Layout = match Layout::from_size_align(REGION_BYTES, HUGE_PAGE) {
            Ok(layout) => layout,
            Err(_) => panic!("the alignment is a power of two"),
        };
        REGION.get_or_init(|| {
            // SAFETY: the size is not zero.
            let start = unsafe { System.alloc(LAYOUT) };
            if start.is_null() {
                std::alloc::handle_alloc_error(LAYOUT);
            }
            // SAFETY: the range is ours, and this advice leaves its contents alone.
            #[cfg(target_os = "linux")]
            unsafe {
                libc::madvise(start.cast(), REGION_BYTES, libc::MADV_HUGEPAGE)
            };
            UNUSED.set((start, REGION_BYTES));
            start.addr()
        });
    }
}

/// One of the sizes 16, 32, 48, 64, 96, 128, 192 and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Class {
    index: usize,
    bytes: usize,
}

impl Class {
    const COUNT: usize = Self::of(LARGEST_BLOCK).index + 1;

    const fn of(size: usize) -> Self {
        let shift = ((size - 1) | (2 * ALIGNMENT)).ilog2() - 1;
        let steps = (size - 1) >> shift;
        let index = 2 * (shift - ALIGNMENT.ilog2()) as usize + steps;
        Self { index, bytes: (steps + 1) << shift }
    }
}

fn is_in_region(block: *mut u8) -> bool {
    REGION.get().is_some_and(|&start| block.addr().wrapping_sub(start) < REGION_BYTES)
}

#[inline]
fn take_block(layout: Layout) -> Option<*mut u8> {
    if layout.size() > LARGEST_BLOCK || layout.align() > ALIGNMENT {
        return None;
    }
    let class = Class::of(layout.size());
    let freed = FREED.with(|freed| freed[class.index].get());
    if !freed.is_null() {
        // SAFETY: `dealloc` wrote a pointer there, and nobody has held the block since.
        FREED.with(|all| all[class.index].set(unsafe { freed.cast::<*mut u8>().read() }));
        return Some(freed);
    }
    let (start, length) = UNUSED.get();
    UNUSED.set((start.wrapping_add(class.bytes), length.checked_sub(class.bytes)?));
    Some(start)
}

// SAFETY: a block of the region is aligned, as large as its class, and either held by one caller or
// on one thread's list. Its address tells it from the system's. Nothing here allocates or unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise is the one that the system needs, here and below.
        take_block(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the block holds at least this many bytes.
        (take_block(layout).inspect(|block| unsafe { block.write_bytes(0, layout.size()) }))
            .unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !is_in_region(block) {
            return unsafe { System.dealloc(block, layout) };
        }
        let before = FREED.with(|freed| freed[Class::of(layout.size()).index].replace(block));
        // SAFETY: the smallest block has the room and alignment for a pointer.
        unsafe { block.cast::<*mut u8>().write(before) };
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !is_in_region(block) {
            return unsafe { System.realloc(block, layout, size) };
        }
        if Class::of(size) == Class::of(layout.size()) {
            return block;
        }
        // SAFETY: the caller vouches for the new size, and both blocks hold the smaller one.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Filled with one byte, so that a block that overlaps it shows.
    struct Block(*mut u8, Layout, u8);

    // SAFETY: it owns the memory that it points to.
    unsafe impl Send for Block {}

    impl Block {
        fn holds(&self, length: usize, byte: u8) -> bool {
            unsafe { std::slice::from_raw_parts(self.0, length) }.iter().all(|own| *own == byte)
        }
    }

    /// Allocates, resizes and frees at random, and gives the number of blocks from the region.
    fn churn(blocks: &mut Vec<Block>, seed: u64) -> usize {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut from_region = 0;
        for _ in 0..2000 {
            let bits = random.u32(1..20);
            let size = random.usize(1..1 << bits);
            let old = (!blocks.is_empty() && random.u8(..3) == 0)
                .then(|| blocks.swap_remove(random.usize(..blocks.len())));
            let align = old.as_ref().map_or(1 << random.u8(..7), |old| old.1.align());
            let mut new = Block(ptr::null_mut(), Layout::from_size_align(size, align).unwrap(), 0);
            match old {
                Some(old) if random.bool() => {
                    assert!(old.holds(old.1.size(), old.2));
                    unsafe { Allocator.dealloc(old.0, old.1) };
                    continue;
                }
                Some(old) => {
                    new.0 = unsafe { Allocator.realloc(old.0, old.1, size) };
                    assert!(new.holds(size.min(old.1.size()), old.2));
                }
                None => {
                    new.0 = unsafe { Allocator.alloc_zeroed(new.1) };
                    assert!(new.holds(size, 0));
                }
            }
            assert!(new.0.addr().is_multiple_of(align));
            from_region += usize::from(is_in_region(new.0));
            new.2 = random.u8(1..);
            unsafe { new.0.write_bytes(new.2, size) };
            blocks.push(new);
        }
        from_region
    }

    #[test]
    fn blocks_keep_their_contents_across_threads_and_past_the_end_of_the_region() {
        Allocator::reserve();
        let mut blocks = Vec::new();
        assert!(churn(&mut blocks, 1) > 200);
        assert!(UNUSED.get().1 < LARGEST_BLOCK);
        let reused = std::thread::scope(|scope| scope.spawn(|| churn(&mut blocks, 2)).join());
        assert!(reused.unwrap() > 0);
        assert!(blocks.iter().all(|block| block.holds(block.1.size(), block.2)));
    }
}
