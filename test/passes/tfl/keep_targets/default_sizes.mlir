// RUN: edgeir-opt %s -p tfl-optimize | filecheck %s

// Micro infers no shapes, so both new ops must be stored with the 3 rows that the reshape gives.
// CHECK-NOT: tfl.transpose
// CHECK:     "tfl.tanh"{{.*}} {edgeir.tensor = {default_shape = [3, 2]}}
// CHECK:     "tfl.logistic"{{.*}} {edgeir.tensor = {default_shape = [3, 2]}}
func.func @main(%x: tensor<?x3x2xf32>) -> tensor<?x2xf32> {
  %s = arith.constant dense<[-1,2]> : tensor<2xi32>
  %p = arith.constant dense<[1,0]> : tensor<2xi32>
  %r = "tfl.reshape"(%x, %s) {edgeir.tensor = {default_shape = [3,2]}} : (tensor<?x3x2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %0 = "tfl.transpose"(%r, %p) {edgeir.tensor = {default_shape = [2,3]}} : (tensor<?x2xf32>, tensor<2xi32>) -> tensor<2x?xf32>
  %1 = "tfl.tanh"(%0) {edgeir.tensor = {default_shape = [2,3]}} : (tensor<2x?xf32>) -> tensor<2x?xf32>
  %2 = "tfl.logistic"(%1) {edgeir.tensor = {default_shape = [2,3]}} : (tensor<2x?xf32>) -> tensor<2x?xf32>
  %3 = "tfl.transpose"(%2, %p) {edgeir.tensor = {default_shape = [3,2]}} : (tensor<2x?xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %3 : tensor<?x2xf32>
}
