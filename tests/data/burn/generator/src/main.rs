//! Ground truth from real Burn, for the tests of `hurray_ref.interop.burn`.
//!
//! This folder builds it with Burn 0.23, and `stable` with Burn 0.22. To write the fixtures:
//!
//!     cargo run -- write ..
//!     cargo run -- release ../0.23
//!     cargo run --manifest-path stable/Cargo.toml -- release ../0.22
//!
//! `cargo run -- load IN OUT` loads a Burnpack file into Burn's CPU backend, and writes the float32 values of its
//! quantized tensors, and its other tensors as they are. A tensor on which Burn panics is left out.

use std::panic::{AssertUnwindSafe, catch_unwind};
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

/// Weights of several kinds, since it depends on them whether the bytes tell the releases apart.
fn native_tensors() -> Vec<Tensor> {
    use {QuantValue::*, ScaleDtype::*};
    let kinds: [(&str, fn(usize, f32) -> f32); 6] = [
        ("mixed", |_, x| x),
        ("positive", |_, x| x.abs()),
        ("negative", |_, x| -x.abs()),
        ("zero", |_, _| 0.0),
        ("onenan", |index, x| if index == 5 { f32::NAN } else { x }),
        ("allnan", |_, _| f32::NAN),
    ];
    let mut tensors = vec![];
    for value in [E2M1, E4M3, E5M2, Q8F, Q4S, Q2S] {
        let native = QuantScheme::default().with_value(value).with_store(QuantStore::Native);
        let schemes = [
            ("tensor", native),
            ("mx", native.per_block([16], UE8M0)),
            ("two", native.per_block([2, 4], UE4M3).per_tensor(F32)),
        ];
        for (kind, change) in &kinds[..if matches!(value, E2M1 | E4M3 | E5M2) { kinds.len() } else { 1 }] {
            let weights = (0..64).map(|index| change(index, ((index * 7919 % 1013) as f32 - 500.0) / 500.0));
            let data = TensorData::new(weights.collect::<Vec<f32>>(), [2, 32]);
            for (scales, scheme) in &schemes {
                let tensor = Flex::quantize_dynamic(Flex::float_from_data(data.clone(), &Default::default()), scheme);
                tensors.push(entry(&format!("{value:?}-{kind}-{scales}"), now(Flex::q_into_data(tensor)), None));
            }
        }
    }
    tensors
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
    let loaded = tensors.into_iter().filter_map(|tensor| catch_unwind(AssertUnwindSafe(|| values(tensor))).ok());
    Writer::new(loaded.collect()).overwrite(true).write_to_file(output).unwrap();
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
        [verb, folder] if verb == "release" => {
            let path = |name: &str| Path::new(folder).join(name);
            Writer::new(native_tensors()).overwrite(true).write_to_file(path("native.bpk")).unwrap();
            load(&path("native.bpk"), &path("native.values.bpk"));
            load(&path("../portable.bpk"), &path("portable.values.bpk"));
        }
        _ => eprintln!("Usage: write FOLDER | release FOLDER | load IN OUT"),
    }
}
