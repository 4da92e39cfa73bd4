// RUN: edgeir-opt %s --split-input-file -p 'tfl-set-batch{size=2 axes=0,none}' --verify-numerics \
// RUN:   --verify-on=litert | filecheck %s

// With a batch these sums broadcast, on which LiteRT's kernel for powers of two aborts.

// CHECK-LABEL: func.func @one_scale(
// CHECK-NEXT:    tfl.add(%x, %y) {{.*}}pot_scale_int16 = false
!q = tensor<1x64x!quant.uniform<i16:f32, 0.125>>
func.func @one_scale(%x: !q, %y: !q) -> !q {
  %0 = "tfl.add"(%x, %y) : (!q, !q) -> !q
  return %0 : !q
}

// -----

// The kernel for any scale would round halves in another way.
// CHECK-LABEL: func.func @two_scales(
// CHECK:         %[[Y:.*]] = "tfl.broadcast_to"(%y,
// CHECK-NEXT:    tfl.add(%x, %[[Y]]) <{fused_activation_function = "NONE"}>
!fine = tensor<1x64x!quant.uniform<i16:f32, 0.125>>
!coarse = tensor<1x64x!quant.uniform<i16:f32, 0.25>>
func.func @two_scales(%x: !coarse, %y: !fine) -> !coarse {
  %0 = "tfl.add"(%x, %y) : (!coarse, !fine) -> !coarse
  return %0 : !coarse
}
