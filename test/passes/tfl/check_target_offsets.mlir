// RUN: edgeir-opt %s -p 'tfl-check-target{target=micro}' --verify-diagnostics
// RUN: edgeir-opt %s -p 'tfl-legalize{target=micro},tfl-check-target{target=micro}' | filecheck %s
// RUN: edgeir-opt %s -p 'tfl-check-target{target=litert}' -o /dev/null

// CHECK-NOT: offset_buffers
// CHECK:     tfl.maximum
module attributes {edgeir.offset_buffers} {
  func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %c = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
    // expected-error @+1 {{stores its constants by offset, where Micro does not find them}}
    %y = "tfl.maximum"(%x, %c) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}
