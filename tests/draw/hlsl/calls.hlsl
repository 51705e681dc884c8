//= arguments run from left to right: 1 2 3 3
static int count;
int next() { return ++count; }
float4 probe(float4 v) { return float4(next(), next(), next(), count); }

//= one variable as two outputs takes the last: 2 0 0 0
void both(out float a, out float b) { b = 2; a = 1; }
float4 probe(float4 v) { float x; both(x, x); return float4(x, 0, 0, 0); }

//= an output's index is fixed before the call: 5 0 1 0
void put(out float slot, inout int index) { index++; slot = 5; }
float4 probe(float4 v) { float a[2] = { 0, 0 }; int i = 0; put(a[i], i); return float4(a[0], a[1], i, 0); }

//= outputs into a matrix row and a wider type: 1 2 7 0
void pair(out float2 p) { p = float2(1, 2); }
void whole(out float x) { x = 7.9; }
float4 probe(float4 v) { float2x2 m = 0; int n; pair(m[1]); whole(n); return float4(m._21_22, n, m._11); }

//= an inout parameter is passed on: 1.25 0.5 0 0
void add(inout float x) { x += 1; }
void twice(inout float2 p) { add(p.x); add(p.y); add(p.y); }
float4 probe(float4 v) { float2 p = v; twice(p); return float4(p, 0, 0); }

//= a uniform can be an inout argument: 1.25 1.25 0 0
void add(inout float x) { x += 1; }
float later() { return _ProbeInput.x; }
float4 probe(float4 v) { add(_ProbeInput.x); return float4(_ProbeInput.x, later(), 0, 0); }

//= array parameters are copies: 1 9 9 2
float spoil(float a[2]) { a[0] = 9; return a[0]; }
void fill(inout float a[2]) { a[1] += 7; }
float4 probe(float4 v) { float a[2] = { 1, 2 }; float before = a[1]; float r = spoil(a); fill(a); return float4(a[0], r, a[1], before); }

//= a later overload is not seen: 1 2 0 0
float pick(float x) { return 1; }
float early(float2 p) { return pick(p); }
float pick(float2 p) { return 2; }
float4 probe(float4 v) { return float4(early(v.xy), pick(v.xy), 0, 0); }

//= an author's function beside an intrinsic: 0.15625 0.5 42 0.25
float smoothstep(float x) { return smoothstep(0, 1, x); }
float saturate(float3 c) { return 42; }
float4 probe(float4 v) { return float4(smoothstep(v.x), smoothstep(0, 4, v.z), saturate(v.xyz), saturate(v.xy).x); }

//= defaults come from the prototype and its scope: 3.25 1.25 0 0
static const float Step = 3;
float add(float a, float b = Step);
float add(float a, float b) { return a + b; }
float4 probe(float4 v) { float Step = 1; return float4(add(v.x), add(v.x, Step), 0, 0); }

//= overloads prefer splats to truncation: 3 1 2 4
float f(float2 p) { return 1; }
float f(float4 p) { return 2; }
float g(int n) { return 3; }
float g(float x) { return 4; }
float4 probe(float4 v) { return float4(g(1), f(v.xyz), f(v), g(1.0h)); }

//= methods change their object: 4 8 2 1
struct Counter {
    float total;
    float doubled() { return total * 2; }
    void add(float x) { total += x; }
    void again(float x) { add(x); this.add(x); }
    static float one() { return 1; }
};
float4 probe(float4 v) { Counter c[2] = { 0, 0 }; c[1].again(v.z); c[0].add(2); return float4(c[1].total, c[1].doubled(), c[0].total, Counter::one()); }

//= namespaces and inheritance: 1 2 3 4
namespace A { float f() { return 1; } static const float k = 3; }
float f() { return 2; }
struct Base { float x; float get() { return x; } };
struct Derived : Base { float y; };
float4 probe(float4 v) { Derived d = { 4, 5 }; return float4(A::f(), f(), A::k, d.get()); }

//= a static local keeps its value: 1 2 0 0
float tick() { static float n = 0; return ++n; }
float4 probe(float4 v) { float a = tick(); return float4(a, tick(), 0, 0); }

//= both sides of a conditional run: 2 1 0 0
static float calls;
float note(float x) { calls++; return x; }
float4 probe(float4 v) { float x = v.x > 0 ? note(1) : note(2); return float4(calls, x, 0, 0); }

//= a call in a loop's condition and step: 3 4 3 0
static int tests, steps;
bool more(int i) { tests++; return i < 3; }
int advance(int i) { steps++; return i + 1; }
float4 probe(float4 v) { int i; for (i = 0; more(i); i = advance(i)) { if (i == 1) continue; } return float4(i, tests, steps, 0); }

//= a path without a return: 1 0 0 0
float positive(float x) { if (x > 0) return 1; }
float4 probe(float4 v) { return float4(positive(v.x), 0, 0, 0); }

//= a returned struct is used in place: 2 -1.5 0 0
struct Hit { float3 p; float d; };
Hit trace(float4 v) { Hit h; h.p = v; h.d = v.z; return h; }
float4 probe(float4 v) { return float4(trace(v).d, trace(v).p[1], 0, 0); }

//= a qualified name after a cast, a modifier or a comparison: 2 2.5 1 5
namespace A { static const float k = 2.5; struct P { float x; }; }
struct B { float twice(); float x; };
float B::twice() { return x * 2; }
float4 probe(float4 v) { const A::P p = { A::k }; B b = { p.x }; return float4((int)A::k, p.x, v.x * 0 < A::k, b.twice()); }
