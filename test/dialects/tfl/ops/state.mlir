// RUN: %roundtrip

// CHECK-LABEL: func.func @variables(
func.func @variables(%handle: tensor<!tf_type.resource>, %x: tensor<2xf32>) {
  // CHECK: "tfl.var_handle"({{.*}}) <{container = "", shared_name = "v"}> :
  %0 = "tfl.var_handle"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource>
  // CHECK: "tfl.assign_variable"({{.*}}) :
  "tfl.assign_variable"(%handle, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  // CHECK: "tfl.read_variable"({{.*}}) :
  %2 = "tfl.read_variable"(%handle) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @tables(
func.func @tables(%handle: tensor<!tf_type.resource>, %keys: tensor<3xi64>, %names: tensor<3x!tf_type.string>, %name: tensor<!tf_type.string>) {
  // CHECK: "tfl.hashtable"({{.*}}) <{key_dtype = i64, table_id = 1 : i32, value_dtype = !tf_type.string}> :
  %0 = "tfl.hashtable"() <{key_dtype = i64, table_id = 1 : i32, value_dtype = !tf_type.string}> : () -> tensor<1x!tf_type.resource>
  // CHECK: "tfl.hashtable_import"({{.*}}) :
  "tfl.hashtable_import"(%handle, %keys, %names) : (tensor<!tf_type.resource>, tensor<3xi64>, tensor<3x!tf_type.string>) -> ()
  // CHECK: "tfl.hashtable_find"({{.*}}) :
  %2 = "tfl.hashtable_find"(%handle, %keys, %name) : (tensor<!tf_type.resource>, tensor<3xi64>, tensor<!tf_type.string>) -> tensor<3x!tf_type.string>
  // CHECK: "tfl.hashtable_size"({{.*}}) :
  %3 = "tfl.hashtable_size"(%handle) : (tensor<!tf_type.resource>) -> tensor<i64>
  return
}

// CHECK-LABEL: func.func @random(
func.func @random(%sizes: tensor<2xi32>, %logits: tensor<2x5xf32>, %n: tensor<i32>) {
  // CHECK: "tfl.random_uniform"({{.*}}) <{seed = 1 : i64, seed2 = 2 : i64}> :
  %0 = "tfl.random_uniform"(%sizes) <{seed = 1 : i64, seed2 = 2 : i64}> : (tensor<2xi32>) -> tensor<?x?xf32>
  // CHECK: "tfl.random_standard_normal"({{.*}}) :
  %1 = "tfl.random_standard_normal"(%sizes) : (tensor<2xi32>) -> tensor<4x5xf32>
  // CHECK: "tfl.multinomial"({{.*}}) :
  %2 = "tfl.multinomial"(%logits, %n) : (tensor<2x5xf32>, tensor<i32>) -> tensor<2x?xi32>
  return
}

// CHECK: func.func private @subtypes(tensor<!tf_type.resource<tensor<2xf32>, tensor<*xi32>>>, tensor<!tf_type.variant>, tensor<!tf_type.variant<tensor<?xf32>>>)
func.func private @subtypes(tensor<!tf_type.resource<tensor<2xf32>,tensor<*xi32>>>, tensor<!tf_type.variant>, tensor<!tf_type.variant<tensor<?xf32>>>)
