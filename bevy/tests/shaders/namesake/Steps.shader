// Its files have the same names as those of the shader in the folder above.
Shader "Tests/Namesake" { SubShader { Pass { Color (0, 1, 0, 1) } } }
