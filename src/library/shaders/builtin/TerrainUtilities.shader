// Stands in for the editor's passes that terrain shaders borrow, which are never drawn here.
Shader "Hidden/Nature/Terrain/Utilities"
{
    SubShader
    {
        Pass { Name "Picking" Tags { "LightMode" = "Picking" } }
        Pass { Name "Selection" Tags { "LightMode" = "SceneSelectionPass" } }
    }
}
