// RUN: edgeir-opt %s --split-input-file --verify-diagnostics \
// RUN:   -p "tfl-legalize{target=%S/Inputs/avoid.toml partial}"

func.func @abs(%0: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @below {{cannot replace 'tfl.abs', which is to be avoided: no replacement is known for it}}
  %1 = "tfl.abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  func.return %1 : tensor<2xf32>
}

// -----

func.func @softmax(%0: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @below {{it needs 'tfl.exp', which is to be avoided}}
  %1 = "tfl.softmax"(%0) <{beta = 1.000000e+00 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  func.return %1 : tensor<2xf32>
}

// -----

func.func @gelu(%0: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @below {{it needs 'tfl.logistic', which is to be avoided; to replace that fails, as it needs 'tfl.tanh'}}
  %1 = "tfl.gelu"(%0) <{approximate = false}> : (tensor<2xf32>) -> tensor<2xf32>
  func.return %1 : tensor<2xf32>
}

// -----

func.func @tanh(%0: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @below {{to replace that fails, as it needs 'tfl.tanh', which is to be avoided}}
  %1 = "tfl.tanh"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  func.return %1 : tensor<2xf32>
}

// -----

func.func @hard_swish(%0: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %1 = "tfl.hard_swish"(%0) : (tensor<2xf16>) -> tensor<2xf16>
  func.return %1 : tensor<2xf16>
}

// -----

func.func @leaky_relu(%0: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %1 = "tfl.leaky_relu"(%0) <{alpha = 5.000000e-01 : f32}> : (tensor<2xf16>) -> tensor<2xf16>
  func.return %1 : tensor<2xf16>
}

// -----

func.func @prelu(%0: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %1 = "tfl.prelu"(%0, %0) : (tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
  func.return %1 : tensor<2xf16>
}

// -----

func.func @relu(%0: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %1 = "tfl.relu"(%0) : (tensor<2xf16>) -> tensor<2xf16>
  func.return %1 : tensor<2xf16>
}

// -----

func.func @squared_difference(%0: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %1 = tfl.squared_difference %0, %0 : tensor<2xf16>
  func.return %1 : tensor<2xf16>
}

// -----

func.func @square(%0: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %1 = "tfl.square"(%0) : (tensor<2xf16>) -> tensor<2xf16>
  func.return %1 : tensor<2xf16>
}

// -----

func.func @neg(%0: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %1 = "tfl.neg"(%0) : (tensor<2xf16>) -> tensor<2xf16>
  func.return %1 : tensor<2xf16>
}

// -----

func.func @gelu(%0: tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>> {
  // expected-warning @below {{a tensor is quantised per axis}}
  %1 = "tfl.gelu"(%0) <{approximate = false}> : (tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

func.func @hard_swish(%0: tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>> {
  // expected-warning @below {{a tensor is quantised per axis}}
  %1 = "tfl.hard_swish"(%0) : (tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

func.func @leaky_relu(%0: tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>> {
  // expected-warning @below {{a tensor is quantised per axis}}
  %1 = "tfl.leaky_relu"(%0) <{alpha = 5.000000e-01 : f32}> : (tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

func.func @relu(%0: tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>> {
  // expected-warning @below {{a tensor is quantised per axis}}
  %1 = "tfl.relu"(%0) : (tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

func.func @squared_difference(%0: tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>> {
  // expected-warning @below {{a tensor is quantised per axis}}
  %1 = tfl.squared_difference(%0, %0) : (tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>) -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %1 : tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

func.func @pack(%0: tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>, %1: tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>) -> tensor<2x2x!quant.uniform<i8:f32, 2.500000e-01>> {
  // expected-warning @below {{its tensors differ in their scales}}
  %2 = "tfl.pack"(%0, %1) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>) -> tensor<2x2x!quant.uniform<i8:f32, 2.500000e-01>>
  func.return %2 : tensor<2x2x!quant.uniform<i8:f32, 2.500000e-01>>
}

// -----

func.func @pack(%0: tensor<2xf64>) -> tensor<2x2xf64> {
  // expected-warning @below {{it needs 'tfl.concatenation', which LiteRT does not run, as it has type f64}}
  %1 = "tfl.pack"(%0, %0) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<2xf64>, tensor<2xf64>) -> tensor<2x2xf64>
  func.return %1 : tensor<2x2xf64>
}

// -----

func.func @unpack(%0: tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  // expected-warning @below {{the rank is unknown}}
  %1, %2 = "tfl.unpack"(%0) <{axis = 0 : i32, num = 2 : i32}> : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  func.return %1, %2 : tensor<*xf32>, tensor<*xf32>
}

// -----

func.func @split_v(%0: tensor<4xf32>, %1: tensor<2xi32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  // expected-warning @below {{the sizes of its pieces are dynamic}}
  %3, %4 = "tfl.split_v"(%0, %1, %2) <{num_splits = 2 : i32}> : (tensor<4xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xf32>)
  func.return %3, %4 : tensor<?xf32>, tensor<?xf32>
}

// -----

func.func @strided_slice(%0: tensor<4xf32>, %1: tensor<1xi32>) -> tensor<?xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-warning @below {{its bounds are not constant}}
  %4 = "tfl.strided_slice"(%0, %1, %2, %3) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %4 : tensor<?xf32>
}

// -----

func.func @squeeze(%0: tensor<1x?x?xf32>) -> tensor<?x?xf32> {
  // expected-warning @below {{a reshape with more than one dynamic size}}
  %1 = "tfl.squeeze"(%0) <{squeeze_dims = [0]}> : (tensor<1x?x?xf32>) -> tensor<?x?xf32>
  func.return %1 : tensor<?x?xf32>
}

// -----

func.func @mirror_pad(%0: tensor<2xf32>) -> tensor<4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  // expected-warning @below {{the padding is wider than the input}}
  %2 = "tfl.mirror_pad"(%0, %1) <{mode = #tfl<mirror_pad_attr REFLECT>}> : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<4xf32>
  func.return %2 : tensor<4xf32>
}

// -----

func.func @reverse_v2(%0: tensor<?xf32>) -> tensor<?xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-warning @below {{a reversed axis is dynamic}}
  %2 = "tfl.reverse_v2"(%0, %1) : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %2 : tensor<?xf32>
}

// -----

func.func @broadcast_to(%0: tensor<?xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // expected-warning @below {{a size is dynamic}}
  %2 = "tfl.broadcast_to"(%0, %1) : (tensor<?xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  func.return %2 : tensor<2x3xf32>
}

// -----

func.func @tile(%0: tensor<2xf32>, %1: tensor<1xi32>) -> tensor<?xf32> {
  // expected-warning @below {{its multiples are not constant}}
  %2 = "tfl.tile"(%0, %1) : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %2 : tensor<?xf32>
}

// -----

func.func @gather(%0: tensor<2xf32>, %1: tensor<1xi32>) -> tensor<1xf32> {
  // expected-warning @below {{its indices are not constant}}
  %2 = "tfl.gather"(%0, %1) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<2xf32>, tensor<1xi32>) -> tensor<1xf32>
  func.return %2 : tensor<1xf32>
}

// -----

func.func @gather(%0: tensor<2xf32>) -> tensor<1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-warning @below {{an index is out of range}}
  %2 = "tfl.gather"(%0, %1) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<2xf32>, tensor<1xi32>) -> tensor<1xf32>
  func.return %2 : tensor<1xf32>
}

// -----

func.func @gather_nd(%0: tensor<2x?xf32>) -> tensor<f32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // expected-warning @below {{an indexed axis after the first is dynamic}}
  %2 = "tfl.gather_nd"(%0, %1) : (tensor<2x?xf32>, tensor<2xi32>) -> tensor<f32>
  func.return %2 : tensor<f32>
}

// -----

func.func @batch_matmul(%0: tensor<2x2xf32>, %1: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-warning @below {{it needs 'tfl.fully_connected', which is to be avoided; to replace that fails, as it needs 'tfl.batch_matmul'}}
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  func.return %2 : tensor<2x2xf32>
}

// -----

func.func @batch_matmul(%0: tensor<?x2x2xf32>, %1: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  // expected-warning @below {{both sides have a batch, and it is dynamic}}
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<?x2x2xf32>, tensor<?x2x2xf32>) -> tensor<?x2x2xf32>
  func.return %2 : tensor<?x2x2xf32>
}

// -----

func.func @fully_connected(%0: tensor<2x2xf32>, %1: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %2 = "tfl.no_value"() <{value}> : () -> none
  // expected-warning @below {{its weights are in a format of their own}}
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "SHUFFLED4x16INT8"}> : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  func.return %3 : tensor<2x2xf32>
}

// -----

func.func @unidirectional_sequence_lstm(%0: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %5 = "tfl.no_value"() <{value}> : () -> none
  %6 = "tfl.no_value"() <{value}> : () -> none
  %7 = "tfl.no_value"() <{value}> : () -> none
  %8 = "tfl.no_value"() <{value}> : () -> none
  %9 = "tfl.no_value"() <{value}> : () -> none
  %10 = "tfl.no_value"() <{value}> : () -> none
  %11 = "tfl.no_value"() <{value}> : () -> none
  %12 = "tfl.no_value"() <{value}> : () -> none
  %13 = "tfl.no_value"() <{value}> : () -> none
  %14 = "tfl.no_value"() <{value}> : () -> none
  %15 = "tfl.no_value"() <{value}> : () -> none
  %16 = "tfl.no_value"() <{value}> : () -> none
  // expected-warning @below {{it needs call_once to keep its state, or the option 'stateless'}}
  %17 = "tfl.unidirectional_sequence_lstm"(%0, %5, %1, %1, %1, %6, %1, %1, %1, %7, %8, %9, %10, %2, %2, %2, %11, %12, %3, %4, %13, %14, %15, %16) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", proj_clip = 0.000000e+00 : f32, time_major = false}> : (tensor<1x1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none) -> tensor<1x1x1xf32>
  func.return %17 : tensor<1x1x1xf32>
}

// -----

func.func @bidirectional_sequence_lstm(%0: tensor<?x1x1xf32>) -> (tensor<?x1x1xf32>, tensor<?x1x1xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x1xf32>}> {tfl.is_variable} : () -> tensor<1x1xf32>
  %7 = "tfl.no_value"() <{value}> : () -> none
  %8 = "tfl.no_value"() <{value}> : () -> none
  %9 = "tfl.no_value"() <{value}> : () -> none
  %10 = "tfl.no_value"() <{value}> : () -> none
  %11 = "tfl.no_value"() <{value}> : () -> none
  %12 = "tfl.no_value"() <{value}> : () -> none
  %13 = "tfl.no_value"() <{value}> : () -> none
  %14 = "tfl.no_value"() <{value}> : () -> none
  %15 = "tfl.no_value"() <{value}> : () -> none
  %16 = "tfl.no_value"() <{value}> : () -> none
  %17 = "tfl.no_value"() <{value}> : () -> none
  %18 = "tfl.no_value"() <{value}> : () -> none
  %19 = "tfl.no_value"() <{value}> : () -> none
  %20 = "tfl.no_value"() <{value}> : () -> none
  %21 = "tfl.no_value"() <{value}> : () -> none
  %22 = "tfl.no_value"() <{value}> : () -> none
  %23 = "tfl.no_value"() <{value}> : () -> none
  %24 = "tfl.no_value"() <{value}> : () -> none
  %25 = "tfl.no_value"() <{value}> : () -> none
  %26 = "tfl.no_value"() <{value}> : () -> none
  %27 = "tfl.no_value"() <{value}> : () -> none
  %28 = "tfl.no_value"() <{value}> : () -> none
  %29 = "tfl.no_value"() <{value}> : () -> none
  %30 = "tfl.no_value"() <{value}> : () -> none
  %31 = "tfl.no_value"() <{value}> : () -> none
  // expected-warning @below {{a size is dynamic}}
  %32, %33 = "tfl.bidirectional_sequence_lstm"(%0, %7, %1, %1, %1, %8, %1, %1, %1, %9, %10, %11, %12, %2, %2, %2, %13, %14, %15, %1, %1, %1, %16, %1, %1, %1, %17, %18, %19, %20, %2, %2, %2, %21, %22, %3, %4, %5, %6, %23, %24, %25, %26, %27, %28, %29, %30, %31) <{cell_clip = 0.000000e+00 : f32, fused_activation_function = "TANH", merge_outputs = false, proj_clip = 0.000000e+00 : f32, time_major = true}> : (tensor<?x1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, none, none, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, none, none, none, none, none, none, none, none, none) -> (tensor<?x1x1xf32>, tensor<?x1x1xf32>)
  func.return %32, %33 : tensor<?x1x1xf32>, tensor<?x1x1xf32>
}

// -----

func.func @transpose(%0: tensor<?xf32>, %1: tensor<5xi32>) -> tensor<?xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  // expected-warning @below {{cannot replace 'tfl.transpose', which has a tensor of rank 5, above 4: its permutation is not constant}}
  %4 = "tfl.transpose"(%3, %1) : (tensor<2x3x2x2x2xf32>, tensor<5xi32>) -> tensor<?x?x?x?x?xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<?x?x?x?x?xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %6 : tensor<?xf32>
}

// -----

func.func @sum(%0: tensor<?xf32>, %1: tensor<1xi32>) -> tensor<?xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  // expected-warning @below {{its axes are not constant}}
  %4 = "tfl.sum"(%3, %1) <{keep_dims = false}> : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<?x?x?x?xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<?x?x?x?xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %6 : tensor<?xf32>
}

// -----

func.func @arg_max(%0: tensor<?xf32>, %1: tensor<i32>) -> tensor<?xi32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  // expected-warning @below {{its axis is not constant}}
  %4 = "tfl.arg_max"(%3, %1) : (tensor<2x3x2x2x2xf32>, tensor<i32>) -> tensor<?x?x?x?xi32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<?x?x?x?xi32>, tensor<1xi32>) -> tensor<?xi32>
  func.return %6 : tensor<?xi32>
}

// -----

func.func @pad(%0: tensor<?xf32>, %1: tensor<5x2xi32>) -> tensor<?xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  // expected-warning @below {{its padding is not constant}}
  %4 = "tfl.pad"(%3, %1) : (tensor<2x3x2x2x2xf32>, tensor<5x2xi32>) -> tensor<?x?x?x?x?xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<?x?x?x?x?xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %6 : tensor<?xf32>
}

// -----

func.func @slice(%0: tensor<?xf32>, %1: tensor<5xi32>) -> tensor<1xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 3, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%0, %2) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<5xi32>}> : () -> tensor<5xi32>
  // expected-warning @below {{which has a tensor of rank 5}}
  %5 = "tfl.slice"(%3, %1, %4) : (tensor<2x3x2x2x2xf32>, tensor<5xi32>, tensor<5xi32>) -> tensor<1x1x1x1x1xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<1x1x1x1x1xf32>, tensor<1xi32>) -> tensor<1xf32>
  func.return %7 : tensor<1xf32>
}

// -----

func.func @shape(%0: tensor<?xf32>) -> tensor<5xi32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[-1, 2, 2, 2, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<?xf32>, tensor<5xi32>) -> tensor<?x2x2x2x2xf32>
  // expected-warning @below {{a size is dynamic}}
  %3 = "tfl.shape"(%2) : (tensor<?x2x2x2x2xf32>) -> tensor<5xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  func.return %5 : tensor<5xi32>
}

// -----

func.func @two_dynamic_sizes(%0: tensor<5xi32>, %1: tensor<?xf32>) -> tensor<?xf32> {
  %2 = "tfl.reshape"(%1, %0) : (tensor<?xf32>, tensor<5xi32>) -> tensor<?x2x?x2x2xf32>
  // expected-warning @below {{a reshape with more than one dynamic size}}
  %3 = "tfl.sin"(%2) : (tensor<?x2x?x2x2xf32>) -> tensor<?x2x?x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<?x2x?x2x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %5 : tensor<?xf32>
}

// -----

func.func @composite(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @below {{it needs 'stablehlo.composite', which is to be avoided}}
  %0 = stablehlo.composite "acme.itself" %x {decomposition = @composite} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// expected-warning @below {{input #0 of @interface keeps its rank, as callers rely on it}}
func.func @interface(%x: tensor<1x1x1x1x2xf32>) {
  return
}

// -----

func.func @logistic(%x: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @below {{neither all f32 nor all quantised}}
  %y = "tfl.logistic"(%x) : (tensor<2xf16>) -> tensor<2xf16>
  func.return %y : tensor<2xf16>
}

// -----

func.func @alpha_by_axis(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>, %alpha: tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  // expected-warning @below {{cannot replace 'tfl.prelu'}}
  %y = "tfl.prelu"(%x, %alpha) : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  func.return %y : tensor<2x!quant.uniform<i8:f32, 0.5>>
}

// -----

func.func @gelu_of_16_bits(%x: tensor<2x!quant.uniform<i16:f32, 0.5>>) -> tensor<2x!quant.uniform<i16:f32, 0.5>> {
  // expected-warning @below {{cannot replace 'tfl.gelu'}}
  %y = "tfl.gelu"(%x) : (tensor<2x!quant.uniform<i16:f32, 0.5>>) -> tensor<2x!quant.uniform<i16:f32, 0.5>>
  func.return %y : tensor<2x!quant.uniform<i16:f32, 0.5>>
}

// -----

func.func @broadcast_of_complex_numbers(%x: tensor<1xcomplex<f64>>) -> tensor<3xcomplex<f64>> {
  %sizes = "tfl.pseudo_const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-warning @below {{cannot replace 'tfl.broadcast_to'}}
  %y = "tfl.broadcast_to"(%x, %sizes) : (tensor<1xcomplex<f64>>, tensor<1xi32>) -> tensor<3xcomplex<f64>>
  func.return %y : tensor<3xcomplex<f64>>
}

// -----

func.func @densify(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @below {{its input is not constant}}
  %y = "tfl.densify"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  func.return %y : tensor<2xf32>
}

// -----

func.func @high_batch_matmul(%flat: tensor<?xf32>, %sizes: tensor<5xi32>) -> tensor<?xf32> {
  %x = "tfl.reshape"(%flat, %sizes) : (tensor<?xf32>, tensor<5xi32>) -> tensor<?x3x?x2x2xf32>
  // expected-warning @below {{cannot replace 'tfl.batch_matmul'}}
  %y = "tfl.batch_matmul"(%x, %x) <{adj_x = false, adj_y = false}> : (tensor<?x3x?x2x2xf32>, tensor<?x3x?x2x2xf32>) -> tensor<?x3x?x2x2xf32>
  %all = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tfl.reshape"(%y, %all) : (tensor<?x3x?x2x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %z : tensor<?xf32>
}

// -----

func.func @high_l2_normalization(%flat: tensor<?xf32>, %sizes: tensor<5xi32>) -> tensor<?xf32> {
  %x = "tfl.reshape"(%flat, %sizes) : (tensor<?xf32>, tensor<5xi32>) -> tensor<?x3x?x2x2xf32>
  // expected-warning @below {{a reshape with more than one dynamic size}}
  %y = "tfl.l2_normalization"(%x) <{fused_activation_function = "NONE"}> : (tensor<?x3x?x2x2xf32>) -> tensor<?x3x?x2x2xf32>
  %all = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tfl.reshape"(%y, %all) : (tensor<?x3x?x2x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %z : tensor<?xf32>
}

// -----

func.func @high_concatenation(%flat: tensor<?xf32>, %sizes: tensor<5xi32>) -> tensor<?xf32> {
  %x = "tfl.reshape"(%flat, %sizes) : (tensor<?xf32>, tensor<5xi32>) -> tensor<?x3x?x2x2xf32>
  // expected-warning @below {{a reshape with more than one dynamic size}}
  %y = "tfl.concatenation"(%x, %x) <{axis = 1 : i32, fused_activation_function = "NONE"}> : (tensor<?x3x?x2x2xf32>, tensor<?x3x?x2x2xf32>) -> tensor<?x6x?x2x2xf32>
  %all = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tfl.reshape"(%y, %all) : (tensor<?x6x?x2x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %z : tensor<?xf32>
}

// -----

func.func @high_split(%flat: tensor<?xf32>, %sizes: tensor<5xi32>, %axis: tensor<i32>) -> tensor<?xf32> {
  %x = "tfl.reshape"(%flat, %sizes) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  // expected-warning @below {{cannot replace 'tfl.split'}}
  %y = "tfl.split"(%axis, %x) <{num_splits = 1 : i32}> : (tensor<i32>, tensor<2x3x2x2x2xf32>) -> tensor<2x3x2x2x2xf32>
  %all = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tfl.reshape"(%y, %all) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %z : tensor<?xf32>
}

// -----

func.func @high_gather(%flat: tensor<?xf32>, %sizes: tensor<5xi32>, %at: tensor<3xi32>) -> tensor<?xf32> {
  %x = "tfl.reshape"(%flat, %sizes) : (tensor<?xf32>, tensor<5xi32>) -> tensor<?x3x?x2x2xf32>
  // expected-warning @below {{cannot replace 'tfl.gather'}}
  %y = "tfl.gather"(%x, %at) <{axis = 1 : i32}> : (tensor<?x3x?x2x2xf32>, tensor<3xi32>) -> tensor<?x3x?x2x2xf32>
  %all = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tfl.reshape"(%y, %all) : (tensor<?x3x?x2x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %z : tensor<?xf32>
}

// -----

func.func @high_tile(%flat: tensor<?xf32>, %sizes: tensor<5xi32>) -> tensor<?xf32> {
  %x = "tfl.reshape"(%flat, %sizes) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  // expected-warning @below {{its multiples are not constant}}
  %y = "tfl.tile"(%x, %sizes) : (tensor<2x3x2x2x2xf32>, tensor<5xi32>) -> tensor<?x?x?x?x?xf32>
  %all = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tfl.reshape"(%y, %all) : (tensor<?x?x?x?x?xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %z : tensor<?xf32>
}

// -----

func.func @high_reverse(%flat: tensor<?xf32>, %sizes: tensor<5xi32>, %axes: tensor<1xi32>) -> tensor<?xf32> {
  %x = "tfl.reshape"(%flat, %sizes) : (tensor<?xf32>, tensor<5xi32>) -> tensor<2x3x2x2x2xf32>
  // expected-warning @below {{its axes are not constant}}
  %y = "tfl.reverse_v2"(%x, %axes) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<2x3x2x2x2xf32>
  %all = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %z = "tfl.reshape"(%y, %all) : (tensor<2x3x2x2x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  func.return %z : tensor<?xf32>
}
