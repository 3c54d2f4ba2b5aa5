//! Every public validator that applies to a tensor. The decoder and the constructor call few of them.

use hurray_core::layout::addressing::{block_paged, csf};
use hurray_core::layout::validate_layout_tag_strict;
use hurray_core::{
    validate_axis, validate_buffer_placement, validate_colocation, LayoutDescriptor, QuantizationDescriptor as Scheme,
    TensorDescriptor,
};

use crate::elements::numbers;
use crate::Answer;

pub fn validate(tensor: &TensorDescriptor) -> Answer<()> {
    validate_layout_tag_strict(tensor.layout.tag())?;
    tensor.layout.validate_against_shape(&tensor.shape)?;
    // The crates leave private agreements to their caller, and we have none.
    if tensor.buffers.iter().any(|handle| handle.memory_class().is_private()) {
        return Err("the memory class is private".into());
    }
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

/// The crates can check the contents of paged and CSF indices, and of MXFP scales.
pub fn validate_contents(tensor: &TensorDescriptor, buffers: &[impl AsRef<[u8]>]) -> Answer<()> {
    let buffer = |index: usize| buffers.get(index).map_or(&[][..], AsRef::as_ref);
    match &tensor.layout {
        LayoutDescriptor::BlockPaged(pages) => {
            let [table, starts] = [1, 2].map(|at| numbers(buffer(at), pages.block_table_index_type.element_bytes()));
            block_paged::validate_index_buffers_u64(pages.num_pages, pages.num_seqs, &starts, &table)?
        }
        LayoutDescriptor::Csf(tree) => {
            let arrays: Vec<_> = (1..=2 * tensor.shape.rank()).map(|at| numbers(buffer(at), 8)).collect();
            let level = |first: usize| arrays.iter().skip(first).step_by(2).map(Vec::as_slice).collect::<Vec<_>>();
            csf::validate_index_buffers(tree.nnz, &tree.mode_order, tensor.shape.dims(), &level(0), &level(1))?
        }
        _ => {}
    }
    if let Some((Scheme::Mxfp(scheme), _)) = tensor.quantization.as_deref().map(Scheme::decode).transpose()? {
        scheme.validate_scale_bytes(buffer(scheme.scale_buffer_index() as usize))?;
    }
    Ok(())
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
