// DEFINE: %{opt} = edgeir-opt %s --load %S/Inputs/absolutes.py

// RUN: %{opt} -p as-root 2>&1 | filecheck %s
// CHECK: users_patterns.mlir:28:8: warning: pattern 'abs_as_root' builds an op that LiteRT cannot run: 'tfl.sqrt' does not fit litert: it has type i32
// CHECK-NOT: warning
// CHECK: "tfl.sqrt"{{.*}} -> tensor<3xi32>

// RUN: %{opt} -p plain 2>&1 | filecheck %s --check-prefix=PLAIN
// PLAIN: warning: pattern 'PlainAbsAsFloor' builds an op that LiteRT cannot run: 'tfl.floor'

// An op that another pattern of the pass replaces does no harm.
// RUN: %{opt} -p there-and-back 2>&1 | filecheck %s --check-prefix=GONE
// GONE-NOT: warning
// GONE: "tfl.maximum"{{.*}} -> tensor<3xi32>

// RUN: %{opt} -p 'tfl-keep-targets(as-root)' 2>&1 | filecheck %s --check-prefix=KEPT
// KEPT: remark: rewrites held back: 1 of 'abs_as_root' for litert; leaving out tfl-keep-targets allows them
// KEPT: = "tfl.sqrt"{{.*}} -> tensor<3xf32>
// KEPT: = "tfl.abs"{{.*}} -> tensor<3xi32>

// The reproducer of a single pass, which bisection also uses, stays in the scope.
// RUN: not %{opt} -p 'tfl-keep-targets{target=gpu}(func.func(cse),tfl-check-target{target=gpu})' --mlir-pass-pipeline-crash-reproducer=%t.mlir --mlir-pass-pipeline-local-reproducer
// RUN: filecheck %s --check-prefix=LOCAL < %t.mlir
// LOCAL: pipeline: "builtin.module(tfl-keep-targets{target=gpu}(tfl-check-target{target=gpu}))"

func.func @main(%x: tensor<3xf32>, %n: tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>) {
  %0 = "tfl.abs"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.abs"(%n) : (tensor<3xi32>) -> tensor<3xi32>
  return %0, %1 : tensor<3xf32>, tensor<3xi32>
}
