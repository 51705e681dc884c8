//= cases fall through: 11 1 100 0
float run(int n) { float r = 0; switch (n) { case 2: r += 10; case 3: r += 1; break; default: r = 100; } return r; }
float4 probe(float4 v) { return float4(run(v.z), run(v.w), run(v.y), 0); }

//= continue inside a switch inside a loop: 4 0 0 0
float4 probe(float4 v) { float r = 0; for (int i = 0; i < 4; i++) { switch (i) { case 0: case 2: continue; default: break; } r += i; } return float4(r, 0, 0, 0); }

//= a loop's variable hides an outer one for good: 3 0 0 0
float4 probe(float4 v) { int i = 9; for (int i = 0; i < 3; i++) {} return float4(i, 0, 0, 0); }

//= blocks have scopes of their own: 1 3 0 0
float4 probe(float4 v) { float a = 1, b; { float a = 2; { float c = a + 1; b = c; } } return float4(a, b, 0, 0); }

//= a float counter and a loop without a condition: 4 2 0 0
float4 probe(float4 v) { float n = 0, k = 0; for (float t = 0; t < 1; t += v.x) n++; for (;;) { if (++k >= v.z) break; } return float4(n, k, 0, 0); }

//= a dangling else belongs to the inner if: 0 2 0 0
float4 probe(float4 v) { float a = 0, b = 0; if (v.y > 0) if (v.x > 0) a = 1; else a = 2; if (v.x > 0) if (v.y > 0) b = 1; else b = 2; return float4(a, b, 0, 0); }

//= do runs once, with a declaration in its body: 1 0 0 0
float4 probe(float4 v) { float n = 0; do { float step = 1; n += step; } while (n < v.y); return float4(n, 0, 0, 0); }

//= attributes change nothing: 6 1 0 0
float4 probe(float4 v) { float n = 0, b = 0; [unroll(4)] for (int i = 0; i < 4; ++i) n += i; [branch] if (v.x) b = 1; return float4(n, b, 0, 0); }

//= chained assignments convert at each step: 3 3 3.75 0
float4 probe(float4 v) { float a, c; int b; a = b = c = v.w; return float4(a, b, c, 0); }

//= side effects in an index happen once: 11 2 1 0
float4 probe(float4 v) { float a[2] = { 1, 2 }; int i = 0; a[i++] += 10; return float4(a[0], a[1], i, 0); }

//= a swizzle swaps in place: 2 3.75 0.25 -1.5
float4 probe(float4 v) { v.xz = v.zx; v.yw = v.wy; return v; }

//= steps on swizzles and components: 1.25 -1.5 3 2.75
float4 probe(float4 v) { v.zx++; --v[(int)v.z]; return v; }

//= an uninitialised variable is zero in every round: 3 0 0 0
float4 probe(float4 v) { float sum = 0; for (int i = 0; i < 3; i++) { float x; x += 1; sum += x; } return float4(sum, 0, 0, 0); }

//= a derivative after an early return: 0 1 0 0
float slope(float x) { if (x < 0) return 1; return ddx(x); }
float4 probe(float4 v) { return float4(slope(v.x), slope(v.y), 0, 0); }

//= a variable may take a function's or type's name: 2 1 3 4
float4 probe(float4 v) { float length = abs(v.z); float sample = 1, vector = 3; float frame = 4; return float4(length, sample, vector, frame); }

//= a variable named as the function that initialises it: 0.25 2 0 0
float noise(float x) { return x; }
float4 probe(float4 v) { float noise = noise(v.x); float distance = distance(v.z, 0); return float4(noise, distance, 0, 0); }

//= a variable in its own initial value is the outer one, else zero: 1 0 3 0
static float outer = 2;
float4 probe(float4 v) { float fresh = fresh + 1; float2 pair = (float2)pair; float outer = outer + 1; return float4(fresh, pair.y, outer, 0); }
