// From reversed depth to distances along the view direction.
#pragma once

// 0 at the eye and 1 at the far plane. `params` is _ZBufferParams.
float EngineLinear01Depth(float depth, float4 params)
{
    return 1 / (params.x * depth + params.y);
}

// In world units. `params` is _ZBufferParams.
float EngineLinearEyeDepth(float depth, float4 params)
{
    return 1 / (params.z * depth + params.w);
}

// The distance that fog uses, from clip z: 0 at the near plane. `projection` is _ProjectionParams.
float EngineFogDepth(float clipZ, float4 projection)
{
    return max((1 - clipZ / projection.y) * projection.z, 0);
}
