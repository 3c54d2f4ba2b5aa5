//! Every public validator that applies to a descriptor. The decoder and the constructor call few of them.

use hurray_core::{
    validate_axis, validate_buffer_placement, validate_colocation, LayoutDescriptor, QuantizationDescriptor as Scheme,
    TensorDescriptor,
};

use crate::Answer;

pub fn validate(tensor: &TensorDescriptor) -> Answer<()> {
    tensor.layout.validate_against_shape(&tensor.shape)?;
    if !tensor.buffers.is_empty() {
        validate_colocation(&tensor.buffers)?;
    }
    if let Some(shard) = &tensor.shard {
        shard.validate_against_shape(&tensor.shape)?;
    }
    match &tensor.quantization {
        Some(bytes) => validate_scheme(tensor, &Scheme::decode(bytes)?.0),
        None => Ok(()),
    }
}

fn validate_scheme(tensor: &TensorDescriptor, scheme: &Scheme) -> Answer<()> {
    if !scheme.is_valid_storage_type(tensor.element_type) {
        return Err("is_valid_storage_type is false".into());
    }
    validate_buffer_placement(scheme, &tensor.buffers, 0)?;
    let length =
        |axis: u32| validate_axis(axis, tensor.shape.rank() as u32).map(|_| tensor.shape.dims()[axis as usize]);
    let (axis, block_size) = match scheme {
        Scheme::PerTensorAffine(s) => s.validate_zero_point_for(tensor.element_type).map(|_| (0, 0))?,
        Scheme::PerChannelAffine(s) => length(s.axis()).map(|_| (s.axis(), 0))?,
        Scheme::PerBlockAffine(s) => {
            s.validate_against_shape_axis(length(s.axis())?).map(|_| (s.axis(), s.block_size()))?
        }
        Scheme::Nf4(s) => s.validate_against_shape_axis(length(s.axis())?).map(|_| (s.axis(), s.block_size()))?,
        Scheme::Mxfp(s) => s.validate_against_shape_axis(length(s.axis())?).map(|_| (s.axis(), s.block_size()))?,
    };
    if let LayoutDescriptor::BlockPaged(pages) = &tensor.layout {
        pages.validate_quantization_compatibility(scheme.scheme_tag().tag(), axis, block_size)?;
    }
    Ok(())
}
