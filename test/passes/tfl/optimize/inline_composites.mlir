// RUN: edgeir-opt %s -p tfl-inline-composites --verify-numerics | filecheck %s

// XNNPACK has a kernel for tanh, and none for sign.
// CHECK-LABEL: @main(
// CHECK-NEXT: tfl.sin
// CHECK-NEXT: tfl.tanh
// CHECK-NEXT: stablehlo.composite "acme.sign"
// CHECK-NOT: func.func private @squash
// CHECK: func.func private @sign
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %sin = "tfl.sin"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %0 = stablehlo.composite "acme.squash" %sin {decomposition = @squash} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.composite "acme.sign" %0 {decomposition = @sign} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

func.func private @squash(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func private @sign(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.sign"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
