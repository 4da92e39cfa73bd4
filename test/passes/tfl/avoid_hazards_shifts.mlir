// RUN: edgeir-opt %s -p tfl-avoid-hazards --verify-numerics | filecheck %s
// LiteRT aborts on a 16-bit sum that broadcasts, if its scales are powers of two.

!fine = !quant.uniform<i16:f32, 0.00390625>
!coarse = !quant.uniform<i16:f32, 0.0078125>

// CHECK-LABEL: func.func @one_scale(
// CHECK-NEXT:    tfl.add{{.*}}pot_scale_int16 = false
func.func @one_scale(%x: tensor<2x3x!fine>, %y: tensor<3x!fine>) -> tensor<2x3x!fine> {
  %sum = "tfl.add"(%x, %y) <{fused_activation_function = "NONE", pot_scale_int16 = true}> : (tensor<2x3x!fine>, tensor<3x!fine>) -> tensor<2x3x!fine>
  return %sum : tensor<2x3x!fine>
}

// CHECK-LABEL: func.func @two_scales(
// CHECK:         %[[WIDE:.*]] = "tfl.broadcast_to"(%y,
// CHECK-NEXT:    tfl.add{{.}}%x, %[[WIDE]]
func.func @two_scales(%x: tensor<2x3x!coarse>, %y: tensor<3x!fine>) -> tensor<2x3x!coarse> {
  %sum = "tfl.add"(%x, %y) <{fused_activation_function = "NONE", pot_scale_int16 = true}> : (tensor<2x3x!coarse>, tensor<3x!fine>) -> tensor<2x3x!coarse>
  return %sum : tensor<2x3x!coarse>
}
