// RUN: edgeir-opt %s -p "tfl-legalize{avoid=select_v2 target=litert}" --verify-numerics | filecheck %s

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @broadcasting_choice(
// CHECK-SAME:        %[[C:.*]]: tensor<2xi1>, %[[X:[^ ]*]]: tensor<2xf32>, %[[Y:[^ ]*]]: tensor<f32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[BROADCAST_TO:.*]] = "tfl.broadcast_to"(%[[Y]], %[[CONST]]) : (tensor<f32>, tensor<1xi32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[SELECT:.*]] = "tfl.select"(%[[C]], %[[X]], %[[BROADCAST_TO]]) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[SELECT]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @broadcasting_choice(%c: tensor<2xi1>, %x: tensor<2xf32>, %y: tensor<f32>) -> tensor<2xf32> {
  %0 = "tfl.select_v2"(%c, %x, %y)
    : (tensor<2xi1>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
