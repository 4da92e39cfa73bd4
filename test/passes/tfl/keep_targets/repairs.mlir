// RUN: edgeir-opt %s -p tfl-optimize 2>&1 | filecheck %s
// CHECK: warning: the model now needs RESHAPE

// A longer constant keeps XNNPACK from losing the axis too, and needs no new operator.
// RUN: edgeir-opt %s -p 'tfl-optimize{new-ops=false}' --verify-numerics 2>&1 | filecheck %s --check-prefix=FIXED
// FIXED-NOT: warning
// FIXED:     dense<3> : tensor<1x20xi8>
// FIXED-NOT: reshape

!q = !quant.uniform<i8:f32, 0.1:0>
func.func @main(%x: tensor<20x!q>) -> tensor<1x20x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x!q>, value = dense<3> : tensor<1x1xi8>}> : () -> tensor<1x1x!q>
  %0 = "tfl.add"(%x, %c) <{fused_activation_function = "RELU"}> : (tensor<20x!q>, tensor<1x1x!q>) -> tensor<1x20x!q>
  return %0 : tensor<1x20x!q>
}
