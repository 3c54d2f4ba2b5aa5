//! Upstream's crates as a port. It calls their public validators, and refuses what they call private.

mod containers;
mod disk;
mod elements;
mod from_json;
mod to_json;
mod validators;

use std::io::BufRead;
use std::panic::{catch_unwind, AssertUnwindSafe};

use hurray_core::{Error, QuantizationDescriptor, TensorDescriptor};
use serde_json::{json, Value};

type Refusal = Box<dyn std::error::Error>;
type Answer<T = Value> = Result<T, Refusal>;

const OPERATIONS: [&str; 10] = [
    "quant.decode",
    "quant.encode",
    "tensor.decode",
    "tensor.encode",
    "stream.read",
    "stream.write",
    "file.read",
    "file.write",
    "file.copy",
    "stream.pipe",
];

fn hello() -> Value {
    let mut operations = OPERATIONS.to_vec();
    // The crates compute addresses but read no buffers, so they are not judged on elements.
    // With this option, their addresses serve as a second opinion on our vectors.
    if std::env::args().any(|argument| argument == "--elements") {
        operations.extend(["tensor.elements", "file.fetch"]);
    }
    json!({
        "name": "hurray-core",
        "version": "0.1.0",
        "profiles": ["quantization", "reader", "writer", "streams", "files", "disk"],
        "features": [
            "float8_e4m3", "float8_e5m2", "float8_e8m0", "float4_e2m1", "float6_e2m3", "float6_e3m2", "float128",
            "int4", "uint4", "int2", "uint2", "complex64", "complex128", "hilbert", "nf4", "mxfp",
            "statistics", "extension_types", "composites", "file_metadata",
            "writes_column_major", "writes_strided", "writes_tiled", "writes_morton", "writes_hilbert", "writes_coo",
            "writes_csr", "writes_csc", "writes_csf", "writes_block_paged",
            "writes_devices", "writes_shards", "writes_dynamic_axes",
        ],
        "operations": operations,
    })
}

fn decode_tensor(bytes: &[u8]) -> Answer<TensorDescriptor> {
    let descriptor = TensorDescriptor::decode(bytes)?;
    validators::validate(&descriptor)?;
    Ok(descriptor)
}

async fn answer(request: &Value) -> Answer {
    let bytes = request.get("hex").map(from_json::bytes).unwrap_or_default();
    Ok(match request["op"].as_str().unwrap() {
        "hello" => hello(),
        "quant.decode" => {
            let (scheme, consumed) = QuantizationDescriptor::decode(&bytes)?;
            json!({"descriptor": to_json::scheme(&scheme), "consumed": consumed.to_string()})
        }
        "quant.encode" => hex::encode(from_json::scheme(&request["descriptor"])?.encode_to_vec()).into(),
        "tensor.decode" => {
            let descriptor = to_json::descriptor(&decode_tensor(&bytes)?)?;
            // The decoder does not return a length. Its own stream reader takes it from these bytes too.
            let consumed = u32::from_le_bytes(bytes[6..10].try_into()?);
            json!({"descriptor": descriptor, "consumed": consumed.to_string()})
        }
        "tensor.encode" => hex::encode(from_json::descriptor(&request["descriptor"])?.encode()?).into(),
        "tensor.elements" => {
            let buffers: Vec<_> = from_json::items(&request["buffers"]).map(from_json::bytes).collect();
            hex::encode(elements::list(&decode_tensor(&bytes)?, &buffers, request)?).into()
        }
        "stream.read" => containers::read_stream(&bytes[..], bytes.len() as u64).await?,
        "stream.write" => hex::encode(containers::write_stream(request).await?).into(),
        "file.read" => containers::read_file(std::io::Cursor::new(&bytes)).await?,
        "file.write" => hex::encode(containers::write_file(request).await?).into(),
        "file.fetch" => disk::fetch(request).await?,
        "file.copy" => disk::copy(request).await?,
        "stream.pipe" => disk::read_pipe(request).await?,
        other => unreachable!("{other} is not on offer"),
    })
}

/// The suite's code where their error has one, and otherwise the name of their error.
fn error_code(refusal: &Refusal) -> String {
    let name: String = format!("{refusal:?}").chars().take_while(char::is_ascii_alphanumeric).collect();
    let code = match refusal.downcast_ref() {
        Some(Error::QuantizationDescriptorTooShort { .. }) => "quantization_descriptor_too_short",
        Some(Error::InvalidQuantizationSchemeTag { .. }) => "invalid_quantization_scheme_tag",
        Some(Error::ReservedQuantizationSchemeTag { .. }) => "reserved_quantization_scheme_tag",
        Some(Error::PrivateQuantizationSchemeTag { .. }) => "private_quantization_scheme_tag",
        Some(Error::UnknownQuantizationSchemeTag { .. }) => "unknown_quantization_scheme_tag",
        Some(Error::UnsupportedSchemeVersion { .. }) => "unsupported_scheme_version",
        Some(Error::ReservedQuantizationFlagsBits { .. }) => "reserved_quantization_flags_bits",
        Some(Error::InvalidBlockSize { .. }) => "invalid_block_size",
        Some(Error::InvalidQuantization { .. }) => "invalid_quantization",
        _ => name.as_str(),
    };
    // A refusal that the adapter words itself is a string, and has no name.
    if code.is_empty() { "invalid" } else { code }.into()
}

fn main() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    for line in std::io::stdin().lock().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let mut reply = match catch_unwind(AssertUnwindSafe(|| runtime.block_on(answer(&request)))) {
            Ok(Ok(value)) => json!({"ok": value}),
            Ok(Err(refusal)) => json!({"error": error_code(&refusal), "message": refusal.to_string()}),
            Err(_) => json!({"bug": "a panic"}),
        };
        reply["seq"] = request["seq"].clone();
        println!("\n{reply}");
    }
}
