// RUN: edgeir-opt %s --verify-numerics -p 'inline{default-pipeline=canonicalize max-iterations=4}' | filecheck %s
// RUN: edgeir-opt %s -p 'inline{default-pipeline=cse,canonicalize{max-iterations=2 top-down=false}}' | filecheck %s
// RUN: edgeir-opt %s -p 'inline{op-pipelines={func.func(cse,canonicalize{ max-iterations=10 })}}' --mlir-generate-reproducer=%t.mlir | filecheck %s
// RUN: edgeir-opt %t.mlir --run-reproducer | filecheck %s

// Only once the call is inlined do the two reshapes meet.
// CHECK-LABEL: func.func @main(
// CHECK-NEXT:    return %x

// RUN: edgeir-opt %s -p inline | filecheck %s --check-prefix=KEPT
// RUN: edgeir-opt %s -p 'inline{default-pipeline=canonicalize max-iterations=1}' | filecheck %s --check-prefix=KEPT
// KEPT-COUNT-2: "tfl.reshape"
// KEPT-NOT:     @flatten

// RUN: not edgeir-opt %s -p 'inline{default-pipeline=symbol-dce}' 2>&1 | filecheck %s --check-prefix=ANCHOR
// ANCHOR: error: in the pipeline of 'inline': 'symbol-dce' runs on 'builtin.module', not on 'func.func'
// RUN: not edgeir-opt %s -p 'inline{op-pipelines=cse}' 2>&1 | filecheck %s --check-prefix=FORM
// FORM: error: op-pipelines needs the form 'func.func(PASS,...)'
func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %flat = func.call @flatten(%x) : (tensor<2x3xf32>) -> tensor<6xf32>
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%flat, %shape) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
func.func private @flatten(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %shape = arith.constant dense<6> : tensor<1xi32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}
