//! Upstream's types as the protocol spells them.

use hurray_core::layout::TiledLayout;
use hurray_core::{LayoutDescriptor as Layout, QuantizationDescriptor as Scheme, Statistics, TensorDescriptor};
use hurray_io::file::KvValue;
use serde_json::{json, Value};

use crate::Answer;

fn n(number: impl ToString) -> Value {
    number.to_string().into()
}

fn list<T: ToString + Copy>(numbers: &[T]) -> Value {
    numbers.iter().copied().map(n).collect()
}

fn float(value: f64) -> Value {
    format!("{:016x}", value.to_bits()).into()
}

fn tagged(mut fields: Value, name: &str, tag: u8) -> Value {
    fields[name] = n(tag);
    fields
}

pub fn scheme(scheme: &Scheme) -> Value {
    let fields = match scheme {
        Scheme::PerTensorAffine(s) => {
            json!({"scale": format!("{:08x}", s.scale().to_bits()), "zero_point": n(s.zero_point())})
        }
        Scheme::PerChannelAffine(s) => json!({
            "axis": n(s.axis()), "scale_buffer_index": n(s.scale_buffer_index()),
            "zero_point_buffer_index": s.zero_point_buffer_index().map(n), "scale_type": n(s.scale_type().tag()),
        }),
        Scheme::PerBlockAffine(s) => json!({
            "axis": n(s.axis()), "block_size": n(s.block_size()), "scale_buffer_index": n(s.scale_buffer_index()),
            "zero_point_buffer_index": s.zero_point_buffer_index().map(n), "scale_type": n(s.scale_type().tag()),
        }),
        Scheme::Nf4(s) => {
            json!({"axis": n(s.axis()), "block_size": n(s.block_size()), "scale_buffer_index": n(s.scale_buffer_index())})
        }
        Scheme::Mxfp(s) => {
            json!({"axis": n(s.axis()), "block_size": n(s.block_size()), "scale_buffer_index": n(s.scale_buffer_index())})
        }
    };
    tagged(fields, "scheme_tag", scheme.scheme_tag().tag())
}

fn tiles(tiles: &TiledLayout) -> Value {
    json!({
        "layout_tag": n(hurray_core::layout::TAG_TILED),
        "tile_shape": list(&tiles.tile_shape),
        "outer_layout": n(tiles.outer_layout),
        "inner_layout": n(tiles.inner_layout),
        "outer_strides": tiles.outer_strides.as_ref().map(|outer| list(&outer.strides)),
        "inner_strides": tiles.inner_strides.as_ref().map(|inner| list(&inner.strides)),
        "inner_tiles": tiles.inner_tiled.as_deref().map(self::tiles),
    })
}

fn layout(layout: &Layout) -> Value {
    let fields = match layout {
        Layout::Strided(l) => json!({"strides": list(&l.strides)}),
        Layout::Tiled(l) => tiles(l),
        Layout::Morton(l) => json!({"morton_bits": list(&l.morton_bits)}),
        Layout::Hilbert(l) => json!({"hilbert_order": n(l.hilbert_order), "hilbert_rank": n(l.hilbert_rank)}),
        Layout::Coo(l) => json!({"nnz": n(l.nnz), "is_sorted": l.is_sorted}),
        Layout::Csr(l) => json!({"nnz": n(l.nnz)}),
        Layout::Csc(l) => json!({"nnz": n(l.nnz)}),
        Layout::Csf(l) => json!({"nnz": n(l.nnz), "mode_order": list(&l.mode_order)}),
        Layout::BlockPaged(l) => json!({
            "page_size": n(l.page_size), "num_pages": n(l.num_pages), "num_seqs": n(l.num_seqs),
            "kv_role": n(l.kv_role.wire_byte()), "layer_index": l.layer_index.map(n),
            "index_type": n(l.block_table_index_type.wire_byte()),
        }),
        Layout::Composite(l) => json!({
            "composition_rule": n(l.rule.rule_byte()), "combine_op": n(l.rule.combine_op_byte()),
            "member_count": n(l.member_count),
        }),
        _ => json!({}),
    };
    tagged(fields, "layout_tag", layout.tag())
}

fn statistics(s: &Statistics) -> Value {
    json!({
        "computed_mask": n(s.computed_mask.0), "nnz": n(s.nnz), "sparsity_ratio": float(s.sparsity_ratio),
        "value_min": float(s.value_min), "value_max": float(s.value_max), "value_abs_max": float(s.value_abs_max),
        "value_mean": float(s.value_mean), "value_stddev": float(s.value_stddev),
        "nm_n": n(s.nm_n), "nm_m": n(s.nm_m), "has_nan": n(s.has_nan as u8), "has_inf": n(s.has_inf as u8),
    })
}

pub fn descriptor(tensor: &TensorDescriptor) -> Answer {
    let quantization = tensor.quantization.as_deref().map(Scheme::decode).transpose()?;
    let shape = tensor.shape.dims().iter().map(|&length| (length != hurray_core::DYNAMIC).then(|| n(length)));
    let buffers = tensor.buffers.iter().map(|handle| json!({
        "byte_size": n(handle.byte_size()), "alignment": n(handle.alignment()), "device": n(handle.device_tag().to_byte()),
        "sync_mode": n(handle.sync_mode().to_byte()), "memory_class": n(handle.memory_class().to_byte()),
    }));
    Ok(json!({
        "version_minor": n(tensor.version_minor),
        "element_type": n(tensor.element_type.tag()),
        "shape": shape.collect::<Vec<_>>(),
        "byte_offset": n(tensor.byte_offset),
        "layout": layout(&tensor.layout),
        "buffers": buffers.collect::<Vec<_>>(),
        "quantization": quantization.map(|(found, _)| scheme(&found)),
        "shard": tensor.shard.as_ref().map(|s| json!({"parent_shape": list(&s.parent_shape), "shard_offset": list(&s.shard_offset)})),
        "statistics": tensor.statistics.as_ref().map(statistics),
        "extension_type": tensor.extension_type.as_ref().map(|e| json!({
            "bit_width": n(e.bit_width), "packing_factor": n(e.packing_factor), "is_float": e.is_float,
            "is_signed": e.is_signed, "sign_bits": n(e.sign_bits), "exponent_bits": n(e.exponent_bits),
            "mantissa_bits": n(e.mantissa_bits), "exponent_bias": n(e.exponent_bias), "has_nan": e.has_nan,
            "has_inf": e.has_inf,
        })),
        "composite_member": tensor.composite_member.as_ref().map(|m| json!({"member_role": n(m.member_role.wire_byte())})),
    }))
}

pub fn metadata_value(value: &KvValue) -> Value {
    let (tag, content) = match value {
        KvValue::String(text) => (1, json!(text)),
        KvValue::Int64(number) => (2, n(number)),
        KvValue::Uint64(number) => (3, n(number)),
        KvValue::Float64(number) => (4, float(*number)),
        KvValue::Bool(flag) => (5, json!(flag)),
        KvValue::Bytes(bytes) => (6, hex::encode(bytes).into()),
        KvValue::Array(items) => {
            let elements: Vec<_> = items.iter().map(metadata_value).collect();
            let element_tag = elements.first().map(|first| first["value_tag"].clone());
            return json!({"value_tag": "7", "element_tag": element_tag, "elements": elements});
        }
        _ => unreachable!("0.1.0 has no other values"),
    };
    json!({"value_tag": n(tag), "value": content})
}
