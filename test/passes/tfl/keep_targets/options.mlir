// RUN: edgeir-opt %s -p tfl-optimize 2>&1 | filecheck %s --check-prefixes=MICRO,WARNING,SQUARED,CLAMPS
// RUN: edgeir-opt %s -p 'tfl-optimize{target=micro,gpu}' 2>&1 | filecheck %s --check-prefixes=MICRO,WARNING,SQUARED,CLAMPS
// RUN: edgeir-opt %s -p 'tfl-optimize{target=xnnpack,gpu}' 2>&1 | filecheck %s --check-prefixes=QUIET,SQUARED,RELU
// MICRO:     remark: rewrites held back: 1 of '{{.*}}' for micro; target=litert allows them
// WARNING:   warning: the model now needs SQUARED_DIFFERENCE, which Micro's firmware must register; new-ops=false
// QUIET-NOT: {{remark|warning}}

// RUN: edgeir-opt %s -p 'tfl-optimize{new-ops=false}' 2>&1 | filecheck %s --check-prefixes=FIXED,PRODUCT,CLAMPS
// FIXED: remark: {{.*}}1 of 'fuse_squared_difference' for new-ops=false{{.*}}; target=litert with new-ops=true allows them
// FIXED-NOT: warning

// RUN: edgeir-opt %s -p 'tfl-optimize{target=%S/Inputs/no_squares.toml}' 2>&1 | filecheck %s --check-prefixes=FILE,PRODUCT,RELU
// FILE: remark: rewrites held back: 1 of 'fuse_squared_difference' for no_squares.toml;

// RUN: cp %S/Inputs/no_squares.toml %t.toml
// RUN: not edgeir-opt %s -p 'tfl-optimize{target=litert,%t.toml}' -o %t.toml 2>&1 | filecheck %s --check-prefix=OVERWRITE
// OVERWRITE: error: {{.*}}the target file of 'tfl-keep-targets'

// RUN: not edgeir-opt %s -p 'tfl-optimize{target=mikro}' 2>&1 | filecheck %s --check-prefix=NO-TARGET
// NO-TARGET: mikro: error: cannot read the target: {{.*}} the built-in targets are litert, xnnpack, micro, gpu

// RUN: edgeir-opt %s -p 'tfl-optimize{target=litert disable-patterns=fuse_squared_difference,merge_transposes}' 2>&1 | filecheck %s --check-prefixes=QUIET,PRODUCT,RELU
// RUN: not edgeir-opt %s -p 'tfl-optimize{disable-patterns=merge_cast}' 2>&1 | filecheck %s --check-prefix=NO-PATTERN
// NO-PATTERN: error: 'tfl-optimize' has no pattern 'merge_cast'; did you mean 'merge_casts'?

// A pass that runs alone answers only to LiteRT, unless it is put in the scope.
// RUN: edgeir-opt %s -p tfl-fuse-formulas 2>&1 | filecheck %s --check-prefixes=QUIET,SQUARED,RELU
// RUN: edgeir-opt %s -p 'func.func(tfl-keep-targets(tfl-fuse-formulas))' 2>&1 | filecheck %s --check-prefixes=MICRO,SQUARED,CLAMPS

// RUN: edgeir-opt %s -p 'tfl-optimize{new-ops=false target=gpu}' --mlir-generate-reproducer=%t.mlir -o /dev/null
// RUN: edgeir-opt %t.mlir --run-reproducer | filecheck %s --check-prefixes=PRODUCT,CLAMPS

// RUN: edgeir-opt %s -p tfl-optimize --explain=merge_clamps 2>&1 | filecheck %s --check-prefix=EXPLAIN
// EXPLAIN:     declined 'tfl.minimum': 'tfl.relu_n1_to_1' does not fit micro: it has no kernel
// EXPLAIN-NOT: keep_targets/guard.py

// SQUARED: = tfl.squared_difference
// PRODUCT: = tfl.mul %{{.*}} : tensor<4xf32>
// CLAMPS:  = "tfl.maximum"
// RELU:    = "tfl.relu_n1_to_1"
func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %low = arith.constant dense<-1.0> : tensor<f32>
  %high = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.mul"(%0, %0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = "tfl.maximum"(%x, %low) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %3 = "tfl.minimum"(%high, %2) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  return %1, %3 : tensor<4xf32>, tensor<4xf32>
}
