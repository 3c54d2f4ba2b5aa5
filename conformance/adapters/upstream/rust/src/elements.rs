//! Elements at the addresses that upstream computes. Picking their bits out of the buffer is our part.

use hurray_core::layout::addressing::{block_paged, coo, csc, csf, csr};
use hurray_core::{LayoutDescriptor as Layout, TensorDescriptor};
use serde_json::Value;

use crate::from_json::{items, n};
use crate::Answer;

pub fn numbers(buffer: &[u8], width: usize) -> Vec<u64> {
    buffer.chunks(width).map(|chunk| chunk.iter().rev().fold(0, |number, &byte| number << 8 | byte as u64)).collect()
}

fn address(
    tensor: &TensorDescriptor,
    arrays: &[Vec<u64>],
    tokens: &[(u64, u64)],
    index: &[u64],
) -> Answer<Option<u64>> {
    let level = |first: usize| arrays.iter().skip(first).step_by(2).map(Vec::as_slice).collect::<Vec<_>>();
    Ok(match &tensor.layout {
        Layout::Coo(layout) => coo::element_offset(index, layout.is_sorted, &arrays[0])?,
        Layout::Csr(_) => csr::element_offset(index, &arrays[0], &arrays[1])?,
        Layout::Csc(_) => csc::element_offset(index, &arrays[0], &arrays[1])?,
        Layout::Csf(layout) => csf::element_offset(index, &layout.mode_order, &level(0), &level(1))?,
        Layout::BlockPaged(layout) => {
            let (&(sequence, token), shape) =
                (tokens.get(index[0] as usize).ok_or("too few tokens")?, tensor.shape.dims());
            let (size, pages) = (layout.page_size, layout.num_pages);
            Some(block_paged::element_offset_u64(
                sequence, token, index[1], index[2], size, pages, shape[1], shape[2], &arrays[0], &arrays[1],
            )?)
        }
        dense => Some(dense.element_offset(index, &tensor.shape)?),
    })
}

pub fn list(tensor: &TensorDescriptor, buffers: &[Vec<u8>], request: &Value) -> Answer<Vec<u8>> {
    let index_width = match &tensor.layout {
        Layout::BlockPaged(layout) => layout.block_table_index_type.element_bytes(),
        _ => 8,
    };
    let layout_buffers = tensor.layout.buffer_count().map_or(1, |count| count.get() as usize);
    let arrays: Vec<_> = buffers[1..layout_buffers].iter().map(|buffer| numbers(buffer, index_width)).collect();
    let lengths: Vec<u64> = request.get("lengths").map_or(vec![], |given| items(given).map(n).collect());
    let tokens: Vec<_> =
        (0..).zip(lengths).flat_map(|(sequence, length)| (0..length).map(move |token| (sequence, token))).collect();
    let bits =
        tensor.extension_type.as_ref().map_or(tensor.element_type.bit_width(), |private| private.bit_width) as i64;
    let mut elements = vec![];
    for mut flat in 0..tensor.shape.element_count().ok_or("no element count")? {
        let mut index = tensor.shape.dims().to_vec();
        for length in index.iter_mut().rev() {
            (flat, *length) = (flat / *length, flat % *length);
        }
        let mut element = vec![0; (bits as usize).div_ceil(8)];
        // A negative address comes back wrapped.
        if let Some(found) = address(tensor, &arrays, &tokens, &index)? {
            for bit in 0..bits {
                let place = (tensor.byte_offset as i64 * 8 + found as i64 * bits + bit) as usize;
                element[bit as usize / 8] |=
                    (buffers[0].get(place / 8).ok_or("outside the buffer")? >> (place % 8) & 1) << (bit % 8);
            }
        }
        elements.extend(element);
    }
    Ok(elements)
}
