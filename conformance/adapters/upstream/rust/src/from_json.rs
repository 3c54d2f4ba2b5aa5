//! Upstream's types from the protocol's fields, through their validating constructors.

use std::{fmt::Debug, str::FromStr};

use hurray_core::layout::*;
use hurray_core::{LayoutDescriptor as Layout, QuantizationDescriptor as Scheme, *};
use hurray_io::file::KvValue;
use serde_json::Value;

use crate::{validators, Answer};

pub fn n<T: FromStr<Err: Debug>>(value: &Value) -> T {
    value.as_str().unwrap().parse().unwrap()
}

pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap()).unwrap()
}

fn list<T: FromStr<Err: Debug>>(value: &Value) -> Vec<T> {
    items(value).map(n).collect()
}

fn bits(value: &Value) -> u64 {
    u64::from_str_radix(value.as_str().unwrap(), 16).unwrap()
}

fn given(value: &Value) -> Option<&Value> {
    (!value.is_null()).then_some(value)
}

pub fn scheme(f: &Value) -> Answer<Scheme> {
    let number = |name: &str| n::<u32>(&f[name]);
    let zero_points = given(&f["zero_point_buffer_index"]).map(n);
    let scales = || number("scale_buffer_index");
    Ok(match QuantizationSchemeTag::from_byte(n(&f["scheme_tag"]))? {
        QuantizationSchemeTag::PerTensorAffine => Scheme::PerTensorAffine(PerTensorAffine::new(
            f32::from_bits(bits(&f["scale"]) as u32),
            n(&f["zero_point"]),
        )?),
        QuantizationSchemeTag::PerChannelAffine => {
            if ElementType::from_tag(n(&f["scale_type"]))? != ElementType::Float32 {
                return Err("PerChannelAffine has no argument for another scale type".into());
            }
            Scheme::PerChannelAffine(match zero_points {
                Some(index) => PerChannelAffine::new_asymmetric(number("axis"), scales(), index)?,
                None => PerChannelAffine::new_symmetric(number("axis"), scales())?,
            })
        }
        QuantizationSchemeTag::PerBlockAffine => {
            let (axis, size, scale_type) =
                (number("axis"), number("block_size"), ElementType::from_tag(n(&f["scale_type"]))?);
            Scheme::PerBlockAffine(match zero_points {
                Some(index) => PerBlockAffine::new_asymmetric(axis, size, scales(), index, scale_type)?,
                None => PerBlockAffine::new_symmetric(axis, size, scales(), scale_type)?,
            })
        }
        QuantizationSchemeTag::Nf4 => Scheme::Nf4(Nf4::new(number("axis"), number("block_size"), scales())?),
        QuantizationSchemeTag::Mxfp => Scheme::Mxfp(Mxfp::new(number("axis"), number("block_size"), scales())?),
    })
}

fn tiles(f: &Value) -> Answer<Box<TiledLayout>> {
    Ok(Box::new(TiledLayout::new(
        list(&f["tile_shape"]),
        n(&f["outer_layout"]),
        n(&f["inner_layout"]),
        given(&f["outer_strides"]).map(list).map(OuterStrides::new),
        given(&f["inner_strides"]).map(list).map(InnerStrides::new),
        given(&f["inner_tiles"]).map(tiles).transpose()?,
    )?))
}

fn layout(f: &Value) -> Answer<Layout> {
    Ok(match n(&f["layout_tag"]) {
        TAG_ROW_MAJOR => Layout::RowMajor,
        TAG_COL_MAJOR => Layout::ColMajor,
        TAG_STRIDED => Layout::Strided(StridedLayout::new(list(&f["strides"]))),
        TAG_TILED => Layout::Tiled(tiles(f)?),
        TAG_MORTON => Layout::Morton(MortonLayout::new(list(&f["morton_bits"]))?),
        TAG_HILBERT => Layout::Hilbert(HilbertLayout::new(n(&f["hilbert_order"]), n(&f["hilbert_rank"]))?),
        TAG_COO => Layout::Coo(CooLayout::new(n(&f["nnz"]), f["is_sorted"] == true)),
        TAG_CSR => Layout::Csr(CsrLayout::new(n(&f["nnz"]))),
        TAG_CSC => Layout::Csc(CscLayout::new(n(&f["nnz"]))),
        TAG_CSF => Layout::Csf(CsfLayout::new(n(&f["nnz"]), list(&f["mode_order"]))),
        TAG_BLOCK_PAGED => Layout::BlockPaged(BlockPagedLayout::new(
            n(&f["page_size"]),
            n(&f["num_pages"]),
            0,
            n(&f["num_seqs"]),
            KvRole::from_wire(n(&f["kv_role"])).ok_or("no such KvRole")?,
            given(&f["layer_index"]).map(n),
            BlockTableIndexType::from_wire(n(&f["index_type"])).ok_or("no such BlockTableIndexType")?,
        )),
        TAG_COMPOSITE => {
            let rule = CompositionRule::from_wire(n(&f["composition_rule"]), n(&f["combine_op"]))?;
            Layout::Composite(CompositeLayout::new(rule, n(&f["member_count"]))?)
        }
        tag => Layout::PrivateExtension(PrivateExtensionLayout::new(
            tag,
            n(&f["extension_layout_id"]),
            bytes(&f["extension_data"]),
        )?),
    })
}

fn handle(f: &Value) -> Result<BufferHandle> {
    let (device, sync_mode) = (DeviceTag::from_byte(n(&f["device"]))?, SyncMode::from_byte(n(&f["sync_mode"]))?);
    let memory_class = MemoryClass::from_byte(n(&f["memory_class"]))?;
    BufferHandle::with_memory_class(n(&f["byte_size"]), n(&f["alignment"]), device, sync_mode, memory_class)
}

fn statistics(f: &Value) -> Statistics {
    let float = |name: &str| f64::from_bits(bits(&f[name]));
    Statistics {
        computed_mask: StatisticsMask(n(&f["computed_mask"])),
        nnz: n(&f["nnz"]),
        sparsity_ratio: float("sparsity_ratio"),
        value_min: float("value_min"),
        value_max: float("value_max"),
        value_abs_max: float("value_abs_max"),
        value_mean: float("value_mean"),
        value_stddev: float("value_stddev"),
        nm_n: n(&f["nm_n"]),
        nm_m: n(&f["nm_m"]),
        has_nan: f["has_nan"] != "0",
        has_inf: f["has_inf"] != "0",
    }
}

fn extension_type(f: &Value) -> Result<ExtensionTypeDescriptor> {
    ExtensionTypeDescriptor::new(
        n(&f["bit_width"]),
        n(&f["packing_factor"]),
        f["is_float"] == true,
        f["is_signed"] == true,
        n(&f["sign_bits"]),
        n(&f["exponent_bits"]),
        n(&f["mantissa_bits"]),
        n(&f["exponent_bias"]),
        f["has_nan"] == true,
        f["has_inf"] == true,
    )
}

pub fn descriptor(f: &Value) -> Answer<TensorDescriptor> {
    let mut tensor = TensorDescriptor::new(
        DESCRIPTOR_VERSION_MAJOR,
        n(&f["version_minor"]),
        ElementType::from_tag(n(&f["element_type"]))?,
        Shape::new(items(&f["shape"]).map(|length| given(length).map_or(DYNAMIC, n)).collect::<Vec<_>>())?,
        n(&f["byte_offset"]),
        layout(&f["layout"])?,
        items(&f["buffers"]).map(handle).collect::<Result<_>>()?,
        given(&f["quantization"]).map(scheme).transpose()?.map(|found| found.encode_to_vec()),
        given(&f["shard"])
            .map(|s| ShardDescriptor::new(list(&s["parent_shape"]), list(&s["shard_offset"])))
            .transpose()?,
        given(&f["statistics"]).map(statistics),
        given(&f["extension_type"]).map(extension_type).transpose()?,
    )?;
    if let Some(member) = given(&f["composite_member"]) {
        tensor = tensor
            .with_composite_member(CompositeMemberDescriptor::new(MemberRole::from_wire(n(&member["member_role"]))?));
    }
    validators::validate(&tensor)?;
    Ok(tensor)
}

pub fn metadata_value(f: &Value) -> KvValue {
    let value = &f["value"];
    match n(&f["value_tag"]) {
        1 => KvValue::String(value.as_str().unwrap().into()),
        2 => KvValue::Int64(n(value)),
        3 => KvValue::Uint64(n(value)),
        4 => KvValue::Float64(f64::from_bits(bits(value))),
        5 => KvValue::Bool(*value == true),
        6 => KvValue::Bytes(bytes(value)),
        _ => KvValue::Array(items(&f["elements"]).map(metadata_value).collect()),
    }
}
