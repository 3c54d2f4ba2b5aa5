//! Ground truth from real Burn, for the tests of `hurray_ref.interop.burn`.
//!
//! `cargo run -- write ..` writes the fixtures. `cargo run -- load IN OUT` loads a Burnpack file into Burn's CPU
//! backend, and writes the float32 values of its quantized tensors, and its other tensors as they are.

use std::path::Path;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use burn_backend::ops::{FloatTensorOps, QTensorOps};
use burn_backend::quantization::{QuantScheme, QuantStore, QuantValue, ScaleDtype};
use burn_backend::{DType, FloatDType, TensorData};
use burn_flex::Flex;
use burn_pack::{Reader, Scalar, Tensor, Writer};
use burn_std::{BoolStore, bf16, f16};

fn now<T, E: std::fmt::Debug>(future: impl Future<Output = Result<T, E>>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result.unwrap(),
        Poll::Pending => unreachable!("the CPU backend never waits"),
    }
}

fn entry(name: &str, data: TensorData, param_id: Option<u64>) -> Tensor {
    Tensor::new(name.into(), data.dtype(), data.shape().clone(), param_id, data.into_bytes())
}

/// Values of several sizes and both signs. The first sixteen are zero, so that some blocks are.
fn floats(shape: &[usize]) -> TensorData {
    let value = |index: usize| ((index * 7919 % 1013) as f32 - 500.0) / (3 + index / 40) as f32;
    let values = (0..shape.iter().product()).map(|index| if index < 16 { 0.0 } else { value(index) });
    TensorData::new(values.collect::<Vec<f32>>(), shape.to_vec())
}

fn quantized_tensors() -> Vec<Tensor> {
    use {QuantStore::*, QuantValue::*, ScaleDtype::*};
    let plain = QuantScheme::default();
    let mut cases = vec![];
    for value in [Q8F, Q8S, Q4F, Q4S, Q2F, Q2S, E4M3, E5M2, E2M1] {
        let scheme = plain.with_value(value);
        for store in [Native, PackedU32(0), PackedU32(1), PackedU32(2), PackedNative(0), PackedNative(2)] {
            cases.push((vec![2, 3, 5], scheme.with_store(store)));
            cases.push((vec![4, 3, 6], scheme.with_store(store).per_block([2, 1, 3], F16)));
        }
        for dtype in [F32, F16, BF16, UE8M0, UE4M3] {
            cases.push((vec![2, 32], scheme.per_tensor(dtype)));
            cases.push((vec![2, 32], scheme.per_block([16], dtype)));
        }
        for dtype in [F16, UE4M3] {
            cases.push((vec![2, 32], scheme.per_block([16], dtype).per_tensor(F32)));
        }
        cases.push((vec![32, 3], scheme.with_store(PackedU32(1)).per_block([16, 1], UE8M0)));
        cases.push((vec![4, 9], scheme.per_block([9], F32)));
        cases.push((vec![6, 9], scheme.per_block([3, 3], F32)));
        cases.push((vec![3, 24], scheme.per_block([12], BF16)));
    }
    let quantize = |(number, (shape, scheme)): (usize, (Vec<usize>, QuantScheme))| {
        let tensor = Flex::quantize_dynamic(Flex::float_from_data(floats(&shape), &Default::default()), &scheme);
        entry(&format!("q{number:03}"), now(Flex::q_into_data(tensor)), None)
    };
    cases.into_iter().enumerate().map(quantize).collect()
}

fn plain_tensors() -> Vec<Tensor> {
    let (numbers, flags) = (TensorData::new(vec![0.0f32, 1.0, 2.0, 100.0, 5.0, 7.0], [2, 3]), [1u32, 0, 0, 1, 1, 0]);
    let mut tensors = vec![
        entry("bf16", numbers.clone().convert::<bf16>(), Some(u64::MAX)),
        entry("bool", TensorData::new(flags.map(|flag| flag == 1).to_vec(), [2, 3]), None),
        entry(
            "bool32",
            TensorData::from_bytes(
                TensorData::new(flags.to_vec(), [6]).into_bytes(),
                [2, 3],
                DType::Bool(BoolStore::U32),
            ),
            None,
        ),
        entry("f16", numbers.clone().convert::<f16>(), Some(7)),
    ];
    for dtype in [
        DType::F32,
        DType::F64,
        DType::I16,
        DType::I32,
        DType::I64,
        DType::I8,
        DType::U16,
        DType::U32,
        DType::U64,
        DType::U8,
    ] {
        tensors.push(entry(&format!("{dtype:?}").to_lowercase(), numbers.clone().convert_dtype(dtype), None));
    }
    tensors
}

fn load(input: &Path, output: &Path) {
    let values = |tensor: Tensor| {
        let (name, dtype, shape, param_id, bytes) = tensor.into_parts().unwrap();
        let mut data = TensorData::from_bytes(bytes, shape, dtype);
        if let DType::QFloat(_) = dtype {
            let floats = Flex::dequantize(Flex::q_from_data(data, &Default::default()), FloatDType::F32);
            data = now(Flex::float_into_data(floats));
        }
        entry(&name, data, param_id)
    };
    let tensors = Reader::from_file(input).unwrap().into_tensors().unwrap();
    Writer::new(tensors.into_iter().map(values).collect()).overwrite(true).write_to_file(output).unwrap();
}

fn main() {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [verb, input, output] if verb == "load" => load(input.as_ref(), output.as_ref()),
        [verb, folder] if verb == "write" => {
            let path = |name: &str| Path::new(folder).join(name);
            Writer::new(quantized_tensors()).overwrite(true).write_to_file(path("quantized.bpk")).unwrap();
            let plain = Writer::new(plain_tensors()).with_metadata("note", "plain tensors");
            let plain = plain.with_scalar("rate", Scalar::Float(0.1)).with_scalar("step", Scalar::UInt(3));
            plain.with_scalar("shift", Scalar::Int(-2)).overwrite(true).write_to_file(path("plain.bpk")).unwrap();
            load(&path("quantized.bpk"), &path("quantized.values.bpk"));
            load(&path("ours.bpk"), &path("ours.values.bpk"));
        }
        _ => eprintln!("Usage: write FOLDER | load IN OUT"),
    }
}
