//= arguments expand before they are pasted indirectly: 12 3 0 0
#define JOIN(a, b) a##b
#define EXPANDED(a, b) JOIN(a, b)
#define ONE 1
float4 probe(float4 v) { float ONE2 = 3; return float4(EXPANDED(ONE, 2), JOIN(ONE, 2), 0, 0); }

//= a macro can name another that takes arguments: 4 2 0 0
#define SQUARE(x) ((x) * (x))
#define ALIAS SQUARE
float4 probe(float4 v) { float SQUARE = 2; return float4(ALIAS(v.z), SQUARE, 0, 0); }

//= redefinition and undefinition: 1 2 3 0
#define N 1
static float a = N;
#define N 2
static float b = N;
#undef N
float4 probe(float4 v) { float N = 3; return float4(a, b, N, 0); }

//= conditions have C's arithmetic: 1 1 1 0
#if -1 < 0 && 7 / 2 == 3 && (UNKNOWN || 1 ? 2 : 0) == 2 && !defined UNKNOWN
#define A 1
#endif
#if 0
#error never
it's not even code
#elif SHADER_TARGET >= 50 && UNITY_REVERSED_Z
#define B 1
#endif
#if SHADER_STAGE_FRAGMENT
#define C 1
#else
#define C 0
#endif
float4 probe(float4 v) { return float4(A, B, C, 0); }

//= signs do not join across a macro: 3 1 0 0
#define MINUS_ONE -1
#define NEGATE(x) -x
float4 probe(float4 v) { return float4(v.z-MINUS_ONE, NEGATE(-1), 0, 0); }
