// RUN: edgeir-opt %s -p 'tfl-set-batch{size=2}' -o %t.tflite 2>&1 | filecheck %s --allow-empty --check-prefix=QUIET
// RUN: edgeir-opt %t.tflite | filecheck %s

// This sum runs for one sample, which is the default size, and would abort for every batch of two.
// QUIET-NOT: warning
// CHECK: tfl.add{{.*}}pot_scale_int16 = false
!q = !quant.uniform<i16:f32, 0.125>
func.func @main(%x: tensor<?x!q>) -> tensor<?x!q> {
  %c = "tfl.pseudo_qconst"() <{qtype = tensor<1x!q>, value = dense<5> : tensor<1xi16>}> : () -> tensor<1x!q>
  %y = "tfl.add"(%x, %c) : (tensor<?x!q>, tensor<1x!q>) -> tensor<?x!q>
  return %y : tensor<?x!q>
}
