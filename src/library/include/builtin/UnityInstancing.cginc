// Instancing and stereo macros. Each object has its own material, so an instanced property is an
// ordinary uniform, and there is one eye.
#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED

#include "shared/OldNames.hlsl"

#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
// It takes a buffer and a name, or in old shaders only the name.
#define UNITY_ACCESS_INSTANCED_PROP(...) ENGINE_SECOND_ARGUMENT(__VA_ARGS__, __VA_ARGS__)
#define ENGINE_SECOND_ARGUMENT(first, second, ...) second

// Authors may define these three first, in terms of the defaults.
#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(input)
#ifndef UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
#ifndef UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_VERTEX_OUTPUT_STEREO
#endif
#ifndef UNITY_SETUP_INSTANCE_ID
#define UNITY_SETUP_INSTANCE_ID(input)
#endif

#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

#endif
