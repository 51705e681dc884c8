//= rows index a matrix: 4 5 6 2
float4 probe(float4 v) { float2x3 m = { 1, 2, 3, 4, 5, 6 }; return float4(m[(int)v.z - 1], m[0][1]); }

//= dynamic stores into a matrix: 9 7 8 1
float4 probe(float4 v) { float3x3 m = 1; int i = v.z; m[i][i - 1] = 9; m[i - 2].zx = float2(7, 8); return float4(m._32, m._13, m._11, m._22); }

//= a matrix built from row vectors: 0.25 2 -1.5 4.25
float4 probe(float4 v) { float3x3 m = float3x3(v.xyz, v.zxy, float3(1, 0, 2)); return float4(mul(m, float3(1, 0, 0)).xy, mul(float3(1, 0, 0), m).y, mul(m, v.xyz).z); }

//= a product of two matrices: 19 22 43 50
float4 probe(float4 v) { return (float4)mul(float2x2(1, 2, 3, 4), float2x2(5, 6, 7, 8)); }

//= a vector becomes a matrix by rows: 0.25 2 -1.5 3.9375
float4 probe(float4 v) { float2x2 m = v; return float4(transpose(m)[0], m._m01, determinant(m)); }

//= mul cuts the larger side down: 0.25 -1.5 2 0
float4 probe(float4 v) { float4x4 m = { 1,0,0,5, 0,1,0,6, 0,0,1,7, 0,0,0,1 }; return mul(m, v.xyz); }

//= single rows and columns: 11 3 8 6
float4 probe(float4 v) { float1x2 r = { 1, 2 }; float2x1 c = { 3, 4 }; float2x2 o = mul(c, r); return float4(mul(r, c), o._11, o._22, o._12); }

//= operators and intrinsics on each element: 2 0.5 1 1
float4 probe(float4 v) { float2x2 m = float2x2(-1, 2, 3, 4); return float4((m + 3)._11, (1 / m)._12, abs(m)._11, any(m < 0) && !all(m > 0)); }

//= integer matrices stay whole: 1 3 0 0
float4 probe(float4 v) { int2x2 m = { 3.9, 7, 1, 1 }; m /= 2; return float4(m[0], m[1]); }

//= a matrix swizzle is stored to: 2 1 0 4
float4 probe(float4 v) { float2x2 m = { 1, 2, 3, 4 }; m._m00_m01 = m._m01_m00; m._21 = 0; return m; }

//= arrays of structs with arrays: 6 3 9 0
struct S { float2 p; int n[2]; };
float4 probe(float4 v) { S s[2] = { { 1, 2, 3, 4 }, { float2(5, 6), 7, 8 } }; int i = v.z - 1; s[i].n[i]++; return float4(s[i].p.y, s[0].n[0], s[1].n[1], 0); }

//= casts between structs, arrays and vectors: 0.25 -1.5 2 7
struct A { float2 a; float b; };
struct B { float x; float2 y; };
float4 probe(float4 v) { A a = (A)v; B b = (B)a; float list[4] = (float[4])float4(b.x, b.y, ((A)7).a.y); return (float4)list; }

//= a table of vectors from flat numbers: 3 4 2 0
static const float2 Table[] = { 1, 2, 3, 4 };
float4 probe(float4 v) { return float4(Table[v.z - 1], Table.Length, 0); }

//= sizes from constant expressions: 6 0 0 0
static const int Half = 3;
#define WHOLE (Half * 2)
float4 probe(float4 v) { const int n = WHOLE; float a[n]; float sum = 0; for (int i = 0; i < n; i++) { a[i] = 1; sum += a[i]; } return float4(sum, 0, 0, 0); }

//= initialisers on uniforms are ignored: 0 0 5 0.5
float Loose = 5;
const float AlsoLoose = 5;
static float Kept = 5;
static float Derived = _ProbeInput.x * 2;
float4 probe(float4 v) { return float4(Loose, AlsoLoose, Kept, Derived); }

//= uniforms that WGSL cannot lay out: 1 0 0 0
bool Flag; float Small[3]; float2x2 Turn; int3 Cell; bool2 Flags[2];
struct Settings { float a; float3 b; }; Settings Given;
float4 probe(float4 v) { return float4(!Flag, Small[v.z] + Turn._21, Cell.y + Flags[1].x, Given.b.z); }

//= a struct declared with its variable: 1 2 0 0
static struct Pair { float a, b; } Shared = { 1, 2 };
typedef struct { float2 p; } Boxed;
float4 probe(float4 v) { Pair copy = Shared; Boxed box; box.p = float2(copy.a, copy.b); return float4(box.p, 0, 0); }
