// DEFINE: %{opt} = edgeir-opt --load %S/Inputs/faulty.py --verify-numerics

// RUN: rm -rf %t %t.out && not %{opt} %S/Inputs/program.mlir -p cse,miscompile --seed=3 --numerics-reproducer=%t -o %t.out 2>&1 | filecheck %s
// RUN: not cat %t.out
// CHECK:      program.mlir:3:8: error: pattern 'relu_is_relu6' of pass 'miscompile' changes the result: {{.*}} elements differ; element [{{[0-3]}}] is
// CHECK:      note: before:
// CHECK-NEXT: func.func @main(
// CHECK-NEXT:   "tfl.relu"
// CHECK-NEXT:   return
// CHECK:      note: after:
// CHECK:        "tfl.relu6"
// CHECK:      note: to reproduce: edgeir-opt {{.*}}reproducer.mlir --run-reproducer --verify-numerics --inputs={{.*}}inputs.npz --load=

// RUN: not %{opt} %t/reproducer.mlir --run-reproducer --inputs=%t/inputs.npz --numerics-reproducer=%t/again 2>&1 | filecheck %s --check-prefix=AGAIN
// AGAIN: reproducer.mlir:3:10: error: pattern 'relu_is_relu6'

// RUN: %{opt} %t/reproducer.mlir --run-reproducer --inputs=%t/inputs.npz --numerics-relative-tolerance=0.5 --numerics-absolute-tolerance=10 --numerics-steps=1

// RUN: edgeir-opt %s -p cse --verify-numerics --no-numerics-strict --verify-diagnostics
// RUN: not edgeir-opt %s -p cse --verify-numerics --numerics-strict -o %t.out 2>&1 | filecheck %s --check-prefix=STRICT
// RUN: not cat %t.out
// STRICT: error: numerics of result #0 of @all_nan are not checked
// STRICT: error: numerics of @no_kernel are not checked

// RUN: not edgeir-opt %s --numerics-strict 2>&1 | filecheck %s --check-prefix=ALONE
// ALONE: error: --numerics-strict has no use without --verify-numerics or --verify-on

// expected-warning @+1 {{numerics of result #0 of @all_nan are not checked: it is all NaN}}
func.func @all_nan() -> tensor<2xf32> {
  %0 = arith.constant dense<-1.0> : tensor<2xf32>
  %1 = arith.constant dense<-1.0> : tensor<2xf32>
  %2 = "tfl.sqrt"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

func.func @no_kernel(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @+1 {{numerics of @no_kernel are not checked: 'tfl.custom' op has no kernel}}
  %0 = "tfl.custom"(%x) <{custom_code = "Mine", custom_option = #tfl<const_bytes : "">}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
