// RUN: edgeir-opt %s -p 'tfl-rename{inputs=a,"x=1, y" outputs=out,scores},tfl-reorder{inputs=b}' \
// RUN:   --split-input-file --verify-numerics --verify-diagnostics | filecheck %s

// Attributes move with their argument.
// CHECK-LABEL: func.func @both(
// CHECK-SAME:    %[[B:.*]]: tensor<f32> {edgeir.name = "b"},
// CHECK-SAME:    %[[A:.*]]: tensor<2xf32> {acme.mark, edgeir.name = "x=1, y"})
// CHECK-SAME:    {edgeir.name = "scores"}
// CHECK-NEXT:    tfl.sub(%[[A]], %[[B]]){{.*}} loc("scores")
func.func @both(%a: tensor<2xf32> {acme.mark} loc("a"), %b: tensor<f32> loc("b")) -> tensor<2xf32> {
  %0 = tfl.sub(%a, %b) <{fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32> loc("out")
  return %0 : tensor<2xf32>
}

// -----

// expected-error @+1 {{two tensors would be called 'scores'}}
func.func @taken(%a: tensor<2xf32> loc("a")) -> tensor<2xf32> {
  %0 = "tfl.abs"(%a) : (tensor<2xf32>) -> tensor<2xf32> loc("scores")
  %1 = "tfl.neg"(%0) : (tensor<2xf32>) -> tensor<2xf32> loc("out")
  return %1 : tensor<2xf32>
}

// -----

// expected-error @+1 {{the interface of @called cannot change, since an op calls it}}
func.func @called(%a: tensor<f32> loc("a"), %b: tensor<f32> loc("b")) -> tensor<f32> {
  %0 = "tfl.neg"(%a) : (tensor<f32>) -> tensor<f32> loc("out")
  return %0 : tensor<f32>
}
func.func @caller(%a: tensor<f32>) -> tensor<f32> {
  %0 = func.call @called(%a, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
