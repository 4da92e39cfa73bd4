// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{string literal is not closed}}
#a = dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F

// -----

// expected-error @+1 {{unknown escape in string literal}}
#a = "a\qb"

// -----

// expected-error @+1 {{unexpected character '`'}}
#a = `

// -----

// expected-error @+1 {{expected an op}}
}

// -----

// expected-error @+1 {{expected ']'}}
#a = dense<[1, 2> : tensor<2xi8>

// -----

// expected-error @+1 {{expected a number}}
#a = dense<[1, x]> : tensor<2xi8>

// -----

// expected-error @+1 {{integer 256 is out of range for i8}}
#a = dense<256> : tensor<2xi8>

// -----

// expected-error @+1 {{integer -1 is out of range for ui8}}
#a = -1 : ui8

// -----

// expected-error @+1 {{is out of range for index}}
#a = 9999999999999999999999 : index

// -----

// expected-error @+1 {{integer 200 is out of range for si8}}
#a = array<si8: 200>

// -----

// expected-error @+1 {{expected an integer of type i8, but got 1.5}}
#a = dense<1.5> : tensor<i8>

// -----

// expected-error @+1 {{expected an integer of type i8, but got true}}
#a = dense<true> : tensor<i8>

// -----

// expected-error @+1 {{expected a float of type f32, but got 1; write 1.0}}
#a = dense<1> : tensor<f32>

// -----

// expected-error @+1 {{a hexadecimal float is a bit pattern, and takes no minus sign}}
#a = -0x3C00 : f16

// -----

// expected-error @+1 {{bit pattern 0x3F800000 is too wide for f16}}
#a = 0x3F800000 : f16

// -----

// expected-error @+1 {{a number cannot have type tensor<i8>}}
#a = 1 : tensor<i8>

// -----

// expected-error @+1 {{constants of type f80 are not supported}}
#a = 1.0 : f80

// -----

// expected-error @+1 {{constants of type i128 are not supported}}
#a = dense<1> : tensor<i128>

// -----

// expected-error @+1 {{an array holds integers or floats, not index}}
#a = array<index: 1>

// -----

// expected-error @+1 {{the elements have shape [1], but their type is tensor<2xi8>}}
#a = dense<[1]> : tensor<2xi8>

// -----

// expected-error @+1 {{the items of this list differ in shape}}
#a = dense<[[1], [2, 3]]> : tensor<2x2xi8>

// -----

// expected-error @+1 {{expected 2 elements for tensor<2xi8>, but got none}}
#a = dense<> : tensor<2xi8>

// -----

// expected-error @+1 {{a constant must have a static shape, but its type is tensor<?xi8>}}
#a = dense<1> : tensor<?xi8>

// -----

// expected-error @+1 {{expected an element of type complex<f32>}}
#a = dense<1.0> : tensor<complex<f32>>

// -----

// expected-error @+1 {{expected a string of type !tf_type.string}}
#a = dense<1> : tensor<!tf_type.string>

// -----

// expected-error @+1 {{a constant holds stored numbers: give it elements of type ui8}}
#a = dense<1> : tensor<!quant.uniform<u8:f32, 0.5>>

// -----

// expected-error @+1 {{expected a string of hex digits that starts with 0x}}
#a = dense<"01"> : tensor<i8>

// -----

// expected-error @+1 {{expected two hex digits for each byte}}
#a = dense<"0x012"> : tensor<2xi8>

// -----

// expected-error @+1 {{2 elements of type i16 take 4 bytes, but the hex string has 3}}
#a = dense<"0x010203"> : tensor<2xi16>

// -----

// expected-error @+1 {{20 elements of type i1 take 3 bytes, but the hex string has 1}}
#a = dense<"0x01"> : tensor<20xi1>

// -----

// expected-error @+1 {{a splat of a tensor has at most 72057594037927936 elements, not 18446744073709551616}}
#a = dense<0.0> : tensor<4294967296x4294967296xf32>

// -----

// expected-error @+1 {{a splat of a vector has at most 65536 elements, not 65537}}
#a = dense<0.0> : vector<65537xf32>

// -----

// expected-error @+1 {{index [0, 2] is outside tensor<2x2xi8>}}
#a = sparse<[[0, 2]], 1> : tensor<2x2xi8>

// -----

// expected-error @+1 {{tensor<2xi16> takes 4 bytes, but the resource has 2}}
#a = dense_resource<r> : tensor<2xi16>
{-# dialect_resources: {builtin: {r: "0x020000000100"}} #-}

// -----

// expected-error @+1 {{the resource must be hex digits: four bytes of alignment, then the data}}
#a = dense_resource<r> : tensor<2xi16>
{-# dialect_resources: {builtin: {r: "0x01"}} #-}

// -----

// expected-error @+1 {{a resource cannot hold elements of type !tf_type.string}}
#a = dense_resource<r> : tensor<!tf_type.string>
{-# dialect_resources: {builtin: {r: "0x0100000041"}} #-}

// -----

// expected-error @+1 {{expected 'x' after a dimension}}
!t = tensor<4 f32>

// -----

// expected-error @+1 {{a dimension must fit in 64 bits}}
!t = tensor<9999999999999999999xf32>

// -----

// expected-error @+1 {{an integer has at most 16777215 bits}}
!t = i99999999999

// -----

// expected-error @+1 {{unknown type '!tf_type.strings'; did you mean '!tf_type.string'?}}
!t = !tf_type.strings

// -----

// expected-error @+1 {{unknown attribute '#nowhere.thing'}}
#a = #nowhere.thing

// -----

// expected-error @+1 {{unknown op 'func.cal'; did you mean 'func.call'? (--allow-unregistered-dialect accepts it unchecked; --load FILE adds a dialect)}}
"func.cal"() : () -> ()

// -----

func.func @uses() -> i8 {
  // expected-error @+1 {{use of undefined value %x}}
  return %x : i8
}
func.func @defines(%x: i8) {
  return
}

// -----

// expected-error @+1 {{2 results are named, but the op has 1}}
%a, %b = arith.constant 1 : i8

// -----

// expected-error @+1 {{expected a number or a constant tensor}}
%a = arith.constant "text"

// -----

// expected-error @+1 {{result must have type tensor<2xi8>, but has tensor<3xi8>}}
%a = "arith.constant"() <{value = sparse<> : tensor<2xi8>}> : () -> tensor<3xi8>

// -----

// expected-error @+1 {{either all arguments have names, or none has}}
func.func private @f(%x: i8, i8)

// -----

// expected-error @+1 {{expected a location}}
module {} loc(42)

// -----

// expected-error @+1 {{undefined location alias '#nowhere'}}
module {} loc(#nowhere)

// -----

#one = 1
// expected-error @+1 {{'#one' is not a location}}
module {} loc(#one)

// -----

module {} loc(#a)
#a = loc("a"(#b))
// expected-error @+1 {{location alias '#a' is defined in terms of itself}}
#b = loc("b"(#a))

// -----

// expected-error @+1 {{expected ':' and the type of the op}}
"func.return"() -> ()

// -----

// expected-error @+1 {{expected '=' after the name of the alias}}
#a 1

// -----

// expected-error @+1 {{expected a symbol name, such as @main}}
func.func main()

// -----

func.func @label_repeated_after_a_forward_branch() {
  cf.br ^next
// expected-note @+1 {{first defined here}}
^next:
  return
// expected-error @+1 {{re-declaration of block 'next'}}
^next:
  return
}
