// RUN: edgeir-opt %s --split-input-file -p "tfl-legalize{target=%S/Inputs/narrow.toml}" \
// RUN:   --verify-numerics | filecheck %s

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @fused_activation(
// CHECK-SAME:        %[[X:.*]]: tensor<1x1x1x1xf32>, %[[B:[^ ]*]]: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
// CHECK-NEXT:      %[[SHAPE:.*]] = arith.constant dense<[1, 2, 2, 1]> : tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[W:.*]] = arith.constant dense<2.000000e+00> : tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE_CONV:.*]] = "tfl.transpose_conv"(%[[SHAPE]], %[[W]], %[[X]], %[[B]]) <{fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT:      %[[RELU6:.*]] = "tfl.relu6"(%[[TRANSPOSE_CONV]]) : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT:      func.return %[[RELU6]] : tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @fused_activation(%x: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
  %shape = arith.constant dense<[1, 2, 2, 1]> : tensor<4xi32>
  %w = arith.constant dense<2.0> : tensor<1x2x2x1xf32>
  %0 = "tfl.transpose_conv"(%shape, %w, %x, %b) <{fused_activation_function = "RELU6", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}>
    : (tensor<4xi32>, tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @activation_that_the_range_implies(
// CHECK-SAME:        %[[X:.*]]: tensor<1x1x1x1x!quant.uniform<i8:f32, 1.000000e-01:5>>, %[[B:[^ ]*]]: tensor<1x!quant.uniform<i32:f32, 1.000000e-02>>) -> tensor<1x2x2x1x!quant.uniform<i8:f32, 1.000000e-01:-128>> {
// CHECK-NEXT:      %[[SHAPE:.*]] = arith.constant dense<[1, 2, 2, 1]> : tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[W:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x2x1x!quant.uniform<i8:f32, 1.000000e-01>>, value = dense<2> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1x!quant.uniform<i8:f32, 1.000000e-01>>{{$}}
// CHECK-NEXT:      %[[TRANSPOSE_CONV:.*]] = "tfl.transpose_conv"(%[[SHAPE]], %[[W]], %[[X]], %[[B]]) <{fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<1x2x2x1x!quant.uniform<i8:f32, 1.000000e-01>>, tensor<1x1x1x1x!quant.uniform<i8:f32, 1.000000e-01:5>>, tensor<1x!quant.uniform<i32:f32, 1.000000e-02>>) -> tensor<1x2x2x1x!quant.uniform<i8:f32, 1.000000e-01:-128>>{{$}}
// CHECK-NEXT:      func.return %[[TRANSPOSE_CONV]] : tensor<1x2x2x1x!quant.uniform<i8:f32, 1.000000e-01:-128>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @activation_that_the_range_implies(%x: tensor<1x1x1x1x!quant.uniform<i8:f32, 1.0e-01:5>>, %b: tensor<1x!quant.uniform<i32:f32, 1.0e-02>>) -> tensor<1x2x2x1x!quant.uniform<i8:f32, 1.0e-01:-128>> {
  %shape = arith.constant dense<[1, 2, 2, 1]> : tensor<4xi32>
  %w = "tfl.pseudo_qconst"() <{qtype = tensor<1x2x2x1x!quant.uniform<i8:f32, 1.0e-01>>, value = dense<2> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1x!quant.uniform<i8:f32, 1.0e-01>>
  %0 = "tfl.transpose_conv"(%shape, %w, %x, %b) <{fused_activation_function = "RELU", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}>
    : (tensor<4xi32>, tensor<1x2x2x1x!quant.uniform<i8:f32, 1.0e-01>>, tensor<1x1x1x1x!quant.uniform<i8:f32, 1.0e-01:5>>, tensor<1x!quant.uniform<i32:f32, 1.0e-02>>) -> tensor<1x2x2x1x!quant.uniform<i8:f32, 1.0e-01:-128>>
  return %0 : tensor<1x2x2x1x!quant.uniform<i8:f32, 1.0e-01:-128>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @activation_that_fits_is_not_taken_apart(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>, %[[Y:[^ ]*]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[X]], %[[Y]] {fused_activation_function = "RELU"} : tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[ADD]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @activation_that_fits_is_not_taken_apart(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.add"(%x, %y) <{fused_activation_function = "RELU"}>
    : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @quantized_clamp(
// CHECK-SAME:        %[[X:.*]]: tensor<2x!quant.uniform<i8:f32, 1.000000e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 1.000000e-01:5>> {
// CHECK-NEXT:      %[[QCONST:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 1.000000e-01:5>>, value = dense<-5> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 1.000000e-01:5>>{{$}}
// CHECK-NEXT:      %[[MAXIMUM:.*]] = "tfl.maximum"(%[[X]], %[[QCONST]]) : (tensor<2x!quant.uniform<i8:f32, 1.000000e-01:5>>, tensor<!quant.uniform<i8:f32, 1.000000e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 1.000000e-01:5>>{{$}}
// CHECK-NEXT:      %[[QCONST_1:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<!quant.uniform<i8:f32, 1.000000e-01:5>>, value = dense<15> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 1.000000e-01:5>>{{$}}
// CHECK-NEXT:      %[[MINIMUM:.*]] = "tfl.minimum"(%[[MAXIMUM]], %[[QCONST_1]]) : (tensor<2x!quant.uniform<i8:f32, 1.000000e-01:5>>, tensor<!quant.uniform<i8:f32, 1.000000e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 1.000000e-01:5>>{{$}}
// CHECK-NEXT:      func.return %[[MINIMUM]] : tensor<2x!quant.uniform<i8:f32, 1.000000e-01:5>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quantized_clamp(%x: tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>> {
  %0 = "tfl.relu_n1_to_1"(%x)
    : (tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 1.0e-01:5>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @wide_concatenation(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>, %[[Y:[^ ]*]]: tensor<2xf32>) -> tensor<8xf32> {
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[X]], %[[Y]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION_1:.*]] = "tfl.concatenation"(%[[CONCATENATION]], %[[X]], %[[Y]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<8xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION_1]] : tensor<8xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @wide_concatenation(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<8xf32> {
  %0 = "tfl.concatenation"(%x, %y, %x, %y) <{axis = 0 : i32, fused_activation_function = "NONE"}>
    : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @narrow_concatenation_is_not_split(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>, %[[Y:[^ ]*]]: tensor<2xf32>) -> tensor<6xf32> {
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[X]], %[[Y]], %[[X]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<6xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION]] : tensor<6xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @narrow_concatenation_is_not_split(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "tfl.concatenation"(%x, %y, %x) <{axis = 0 : i32, fused_activation_function = "NONE"}>
    : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @wide_add_n(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>, %[[Y:[^ ]*]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[ADD_N:.*]] = "tfl.add_n"(%[[X]], %[[Y]], %[[X]]) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      %[[ADD_N_1:.*]] = "tfl.add_n"(%[[ADD_N]], %[[Y]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[ADD_N_1]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @wide_add_n(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.add_n"(%x, %y, %x, %y)
    : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @add_n_of_integers(
// CHECK-SAME:        %[[N:.*]]: tensor<2xi32>) -> tensor<2xi32> {
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[N]], %[[N]] {fused_activation_function = "NONE"} : tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[ADD_1:.*]] = tfl.add %[[ADD]], %[[N]] {fused_activation_function = "NONE"} : tensor<2xi32>{{$}}
// CHECK-NEXT:      func.return %[[ADD_1]] : tensor<2xi32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @add_n_of_integers(%n: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tfl.add_n"(%n, %n, %n)
    : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @padv2_with_zero(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>) -> tensor<3xf32> {
// CHECK-NEXT:      %[[PADDING:.*]] = arith.constant dense<{{\[\[}}1, 0]]> : tensor<1x2xi32>{{$}}
// CHECK-NEXT:      %[[PAD:.*]] = "tfl.pad"(%[[X]], %[[PADDING]]) : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<3xf32>{{$}}
// CHECK-NEXT:      func.return %[[PAD]] : tensor<3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @padv2_with_zero(%x: tensor<2xf32>) -> tensor<3xf32> {
  %padding = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %fill = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.padv2"(%x, %padding, %fill)
    : (tensor<2xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @padv2_with_negative_zero_is_no_pad(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>) -> tensor<3xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<-0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[CONST]], %[[X]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<2xf32>) -> tensor<3xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION]] : tensor<3xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @padv2_with_negative_zero_is_no_pad(%x: tensor<2xf32>) -> tensor<3xf32> {
  %padding = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %fill = arith.constant dense<-0.0> : tensor<f32>
  %0 = "tfl.padv2"(%x, %padding, %fill)
    : (tensor<2xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @constant_choice(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>, %[[Y:[^ ]*]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE:.*]] = "tfl.slice"(%[[X]], %[[CONST]], %[[CONST_1]]) : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT:      %[[SLICE_1:.*]] = "tfl.slice"(%[[Y]], %[[CONST_2]], %[[CONST_3]]) : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[SLICE]], %[[SLICE_1]]) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[CONCATENATION]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @constant_choice(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant dense<[true, false]> : tensor<2xi1>
  %0 = "tfl.select_v2"(%c, %x, %y)
    : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @choice_of_integers(
// CHECK-SAME:        %[[C:.*]]: tensor<2xi1>, %[[N:[^ ]*]]: tensor<2xi32>) -> tensor<2xi32> {
// CHECK-NEXT:      %[[OTHER:.*]] = arith.constant dense<7> : tensor<i32>{{$}}
// CHECK-NEXT:      %[[CAST:.*]] = "tfl.cast"(%[[C]]) : (tensor<2xi1>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul %[[N]], %[[CAST]] {fused_activation_function = "NONE"} : tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>{{$}}
// CHECK-NEXT:      %[[SUB:.*]] = tfl.sub(%[[CONST]], %[[CAST]]) <{fused_activation_function = "NONE"}> : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[MUL_1:.*]] = tfl.mul(%[[OTHER]], %[[SUB]]) <{fused_activation_function = "NONE"}> : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[MUL]], %[[MUL_1]] {fused_activation_function = "NONE"} : tensor<2xi32>{{$}}
// CHECK-NEXT:      func.return %[[ADD]] : tensor<2xi32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @choice_of_integers(%c: tensor<2xi1>, %n: tensor<2xi32>) -> tensor<2xi32> {
  %other = arith.constant dense<7> : tensor<i32>
  %0 = "tfl.select_v2"(%c, %n, %other)
    : (tensor<2xi1>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @embedding_lookup(
// CHECK-SAME:        %[[ROWS:.*]]: tensor<2xi32>) -> tensor<2x1xf32> {
// CHECK-NEXT:      %[[TABLE:.*]] = "tfl.pseudo_qconst"() <{qtype = tensor<2x1x!quant.uniform<i8:f32, 5.000000e-01>>, value = dense<{{\[\[}}1], [2]]> : tensor<2x1xi8>}> : () -> tensor<2x1x!quant.uniform<i8:f32, 5.000000e-01>>{{$}}
// CHECK-NEXT:      %[[GATHER:.*]] = "tfl.gather"(%[[TABLE]], %[[ROWS]]) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<2x1x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<2xi32>) -> tensor<2x1x!quant.uniform<i8:f32, 5.000000e-01>>{{$}}
// CHECK-NEXT:      %[[DEQUANTIZE:.*]] = "tfl.dequantize"(%[[GATHER]]) : (tensor<2x1x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x1xf32>{{$}}
// CHECK-NEXT:      func.return %[[DEQUANTIZE]] : tensor<2x1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @embedding_lookup(%rows: tensor<2xi32>) -> tensor<2x1xf32> {
  %table = "tfl.pseudo_qconst"() <{qtype = tensor<2x1x!quant.uniform<i8:f32, 5.0e-01>>, value = dense<[[1], [2]]> : tensor<2x1xi8>}> : () -> tensor<2x1x!quant.uniform<i8:f32, 5.0e-01>>
  %0 = "tfl.embedding_lookup"(%rows, %table)
    : (tensor<2xi32>, tensor<2x1x!quant.uniform<i8:f32, 5.0e-01>>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @gather_of_16_bits(
// CHECK-SAME:        %[[ROWS:.*]]: tensor<2xi32>) -> tensor<2x!quant.uniform<i16:f32, 1.000000e-01>> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[-2, 1]> : tensor<2xi8>}> : () -> tensor<2xi8>{{$}}
// CHECK-NEXT:      %[[GATHER:.*]] = "tfl.gather"(%[[CONST]], %[[ROWS]]) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<2xi8>, tensor<2xi32>) -> tensor<2xi8>{{$}}
// CHECK-NEXT:      %[[CAST:.*]] = "tfl.cast"(%[[GATHER]]) : (tensor<2xi8>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<256> : tensor<i32>}> : () -> tensor<i32>{{$}}
// CHECK-NEXT:      %[[MUL:.*]] = tfl.mul(%[[CAST]], %[[CONST_1]]) <{fused_activation_function = "NONE"}> : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_2:.*]] = "tfl.pseudo_const"() <{value = dense<[84, -84]> : tensor<2xi8>}> : () -> tensor<2xi8>{{$}}
// CHECK-NEXT:      %[[GATHER_1:.*]] = "tfl.gather"(%[[CONST_2]], %[[ROWS]]) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<2xi8>, tensor<2xi32>) -> tensor<2xi8>{{$}}
// CHECK-NEXT:      %[[CAST_1:.*]] = "tfl.cast"(%[[GATHER_1]]) : (tensor<2xi8>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[ADD:.*]] = tfl.add %[[MUL]], %[[CAST_1]] {fused_activation_function = "NONE"} : tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CONST_3:.*]] = "tfl.pseudo_const"() <{value = dense<128> : tensor<i32>}> : () -> tensor<i32>{{$}}
// CHECK-NEXT:      %[[ADD_1:.*]] = tfl.add(%[[ADD]], %[[CONST_3]]) <{fused_activation_function = "NONE"}> : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[CAST_2:.*]] = "tfl.cast"(%[[ADD_1]]) : (tensor<2xi32>) -> tensor<2x!quant.uniform<i16:f32, 1.000000e-01>>{{$}}
// CHECK-NEXT:      func.return %[[CAST_2]] : tensor<2x!quant.uniform<i16:f32, 1.000000e-01>>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @gather_of_16_bits(%rows: tensor<2xi32>) -> tensor<2x!quant.uniform<i16:f32, 1.0e-01>> {
  %table = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<i16:f32, 1.0e-01>>, value = dense<[-300, 300]> : tensor<2xi16>}> : () -> tensor<2x!quant.uniform<i16:f32, 1.0e-01>>
  %0 = "tfl.gather"(%table, %rows) <{axis = 0 : i32, batch_dims = 0 : i32}>
    : (tensor<2x!quant.uniform<i16:f32, 1.0e-01>>, tensor<2xi32>) -> tensor<2x!quant.uniform<i16:f32, 1.0e-01>>
  return %0 : tensor<2x!quant.uniform<i16:f32, 1.0e-01>>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @resize_by_repeating(
// CHECK-SAME:        %[[X:.*]]: tensor<1x2x2x1xf32>) -> tensor<1x2x4x1xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[4, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE:.*]] = "tfl.reshape"(%[[X]], %[[CONST]]) : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<4x1xf32>{{$}}
// CHECK-NEXT:      %[[CONCATENATION:.*]] = "tfl.concatenation"(%[[RESHAPE]], %[[RESHAPE]]) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<4x1xf32>, tensor<4x1xf32>) -> tensor<4x2xf32>{{$}}
// CHECK-NEXT:      %[[CONST_1:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 2, 4, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT:      %[[RESHAPE_1:.*]] = "tfl.reshape"(%[[CONCATENATION]], %[[CONST_1]]) : (tensor<4x2xf32>, tensor<4xi32>) -> tensor<1x2x4x1xf32>{{$}}
// CHECK-NEXT:      func.return %[[RESHAPE_1]] : tensor<1x2x4x1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @resize_by_repeating(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x4x1xf32> {
  %size = arith.constant dense<[2, 4]> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%x, %size) <{align_corners = false, half_pixel_centers = false}>
    : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x2x4x1xf32>
  return %0 : tensor<1x2x4x1xf32>
}

// -----

// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @resize_by_gathering(
// CHECK-SAME:        %[[X:.*]]: tensor<1x2x2x1xf32>) -> tensor<1x3x2x1xf32> {
// CHECK-NEXT:      %[[CONST:.*]] = "tfl.pseudo_const"() <{value = dense<[0, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>{{$}}
// CHECK-NEXT:      %[[GATHER:.*]] = "tfl.gather"(%[[X]], %[[CONST]]) <{axis = 1 : i32, batch_dims = 0 : i32}> : (tensor<1x2x2x1xf32>, tensor<3xi32>) -> tensor<1x3x2x1xf32>{{$}}
// CHECK-NEXT:      func.return %[[GATHER]] : tensor<1x3x2x1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
func.func @resize_by_gathering(%x: tensor<1x2x2x1xf32>) -> tensor<1x3x2x1xf32> {
  %size = arith.constant dense<[3, 2]> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%x, %size) <{align_corners = false, half_pixel_centers = false}>
    : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x3x2x1xf32>
  return %0 : tensor<1x3x2x1xf32>
}
