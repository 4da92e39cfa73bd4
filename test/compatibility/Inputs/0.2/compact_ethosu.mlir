builtin.module attributes {edgeir.packed_files = #w0, tf_saved_model.semantics, tfl.metadata = {note = "kept"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<1x4x4x3xf32> {edgeir.name = "image:0", tf_saved_model.index_path = ["image"]}) -> (tensor<1x4x4x2xf32> {edgeir.name = "scores, by pixel", tf_saved_model.index_path = ["scores"]}) attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = tfl.quantize %arg0 -> tensor<1x4x4x3x!q0>
    %1 = ethosu.const dense<[[[[-6, 2, 50]]], [[[89, -93, -71]]]]> : tensor<2x1x1x3xi8>
    %2 = ethosu.const #w1 -> tensor<2x10xui8>
    %3 = ethosu.read %0 {layout = "NHWC", scale = 0.03125, zero_point = -3} -> tensor<1x4x4x3x!q0>
    %4 = ethosu.convert_to_nhwc %3 {channels = 3, layout = "NHWC"} -> tensor<1x4x4x3x!q0>
    %5 = ethosu.upscale %4 -> tensor<1x4x4x3x!q0>
    %6 = ethosu.pad %5 {fill = -3} -> tensor<1x4x4x3x!q0>
    %7 = ethosu.conv2d %6, %1, %2 {activation = "CLIP", clip_max = -32, clip_min = -128, ifm_scale = 0.03125, ifm_zero_point = -3, ofm_scale = 0.0625, ofm_zero_point = -128} -> tensor<1x4x4x2x!q1>  // weight = [[[[-6, 2, 50]]], [[[89, -93, -71]]]]
    %8 = ethosu.convert_to_nhcwb16 %7 {layout = "NHCWB16"} -> tensor<1x4x1x4x16x!q1>
    %9 = ethosu.write %8 {layout = "NHCWB16", scale = 0.0625, zero_point = -128} -> tensor<1x4x1x4x16x!q1>
    %10 = ethosu.read %9 {layout = "NHCWB16", scale = 0.0625, zero_point = -128} -> tensor<1x4x1x4x16x!q1>
    %11 = ethosu.convert_to_nhwc %10 {channels = 2, layout = "NHCWB16"} -> tensor<1x4x4x2x!q1>
    %12 = ethosu.upscale %11 -> tensor<1x4x4x2x!q1>
    %13 = ethosu.pad %12 {fill = -128, padding = [0, 0, 1, 1]} -> tensor<1x5x5x2x!q1>
    %14 = ethosu.pooling %13 {border = [0, 0, 1, 1], ifm_channels = 2, ifm_scale = 0.0625, ifm_zero_point = -128, ofm_scale = 0.0625, ofm_zero_point = -128, pool_shape = [2, 2], pooling_type = "MAX"} -> tensor<1x4x4x2x!q1>
    %15 = ethosu.convert_to_nhcwb16 %14 {layout = "NHCWB16"} -> tensor<1x4x1x4x16x!q1>
    %16 = ethosu.write %15 {layout = "NHCWB16", scale = 0.0625, zero_point = -128} -> tensor<1x4x1x4x16x!q1>
    %17 = ethosu.read %16 {layout = "NHCWB16", scale = 0.0625, zero_point = -128} -> tensor<1x4x1x4x16x!q1>
    %18 = ethosu.convert_to_nhwc %17 {channels = 2, layout = "NHCWB16"} -> tensor<1x4x4x2x!q1>
    %19 = ethosu.upscale %18 -> tensor<1x4x4x2x!q1>
    %20 = ethosu.pad %19 -> tensor<1x4x4x2x!q1>
    %21 = ethosu.read %16 {layout = "NHCWB16", scale = 0.0625, zero_point = -128} -> tensor<1x4x1x4x16x!q1>
    %22 = ethosu.convert_to_nhwc %21 {channels = 2, layout = "NHCWB16"} -> tensor<1x4x4x2x!q1>
    %23 = ethosu.upscale %22 -> tensor<1x4x4x2x!q1>
    %24 = ethosu.pad %23 -> tensor<1x4x4x2x!q1>
    %25 = ethosu.binary_elementwise %20, %24 {ifm2_channels = 2, ifm2_scale = 0.0625, ifm2_zero_point = -128, ifm_channels = 2, ifm_scale = 0.0625, ifm_zero_point = -128, ofm_scale = 0.125, ofm_zero_point = -128, operator_type = "ADD"} -> tensor<1x4x4x2x!q2>
    %26 = ethosu.convert_to_nhcwb16 %25 {layout = "NHWC"} -> tensor<1x4x4x2x!q2>
    %27 = ethosu.write %26 {layout = "NHWC", scale = 0.125, zero_point = -128} -> tensor<1x4x4x2x!q2>
    %28 = tfl.dequantize %27 -> tensor<1x4x4x2xf32>
    %29 = tfl.softmax %28 -> tensor<1x4x4x2xf32> loc("scores, by pixel")
    func.return %29 : tensor<1x4x4x2xf32>
  }
}

!q0 = !quant.uniform<i8:f32, 0.03125:-3>
!q1 = !quant.uniform<i8:f32, 0.0625:-128>
!q2 = !quant.uniform<i8:f32, 0.125:-128>

#w0 = dense<"0x504B030414000000000000002100219022F108000000080000000A0000006C6162656C732E7478746361740A646F670A504B0102140314000000000000002100219022F108000000080000000A00000000000000000000008001000000006C6162656C732E747874504B0506000000000100010038000000300000000000"> : tensor<126xi8>
#w1 = dense<[[40, 0, 0, 0, 0, 0, 0, 0, 64, 38], [186, 255, 255, 255, 255, 0, 0, 0, 64, 37]]> : tensor<2x10xui8>
