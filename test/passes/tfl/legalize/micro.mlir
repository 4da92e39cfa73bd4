// RUN: edgeir-opt %s --split-input-file -p "tfl-legalize{target=micro}" --verify-numerics | filecheck %s

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @select_of_rows(
// CHECK-SAME:        %[[C:.*]]: tensor<2xi1>, %[[X:[^ ]*]]: tensor<2x2xf32>, %[[Y:[^ ]*]]: tensor<2x2xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[C]], %[[CONST]]) : (tensor<2xi1>, tensor<2xi32>) -> tensor<2x1xi1>{{$}}
// CHECK-NEXT:      %[[SELECT_V2:.*]] = "tfl.select_v2"(%[[RESHAPE]], %[[X]], %[[Y]]) : (tensor<2x1xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>{{$}}
// CHECK-NEXT:      func.return %[[SELECT_V2]] : tensor<2x2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @select_of_rows(%c: tensor<2xi1>, %x: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = "tfl.select"(%c, %x, %y)
    : (tensor<2xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @one_hot(
// CHECK-SAME:        %[[N:.*]]: tensor<2xi32>) -> tensor<2x3xf32> {
// CHECK-NEXT:      %[[ON:.*]] = arith.constant dense<1.000000e+00> : tensor<f32>{{$}}
// CHECK-NEXT:      %[[OFF:.*]] = arith.constant dense<0.000000e+00> : tensor<f32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[N]], %[[CONST]]) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 1, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[EQUAL:.*]] = "tfl.equal"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<2x1xi32>, tensor<3xi32>) -> tensor<2x3xi1>{{$}}
// CHECK-NEXT:      %[[SELECT_V2:.*]] = "tfl.select_v2"(%[[EQUAL]], %[[ON]], %[[OFF]]) : (tensor<2x3xi1>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT:      func.return %[[SELECT_V2]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @one_hot(%n: tensor<2xi32>) -> tensor<2x3xf32> {
  %depth = arith.constant dense<3> : tensor<i32>
  %on = arith.constant dense<1.0> : tensor<f32>
  %off = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.one_hot"(%n, %depth, %on, %off) <{axis = -1 : i32}>
    : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
