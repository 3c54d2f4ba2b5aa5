# Ports that leave a check to the bounds of their buffers. They refuse whatever makes them read outside one, and are
# tried on `must` vectors alone. The form of these entries is explained in packing.yaml.

last-pointer-against-buffer:
  doc: In EACH, the last pointer is held against the size of the buffers, and not against nnz.
  each: [Csr, Csc, Csf]
  edits:
    - - descriptor/buffer_rules
      - '            if buffers[index].byte_size != needed:'
      - '            if buffers[index].byte_size < needed if type(layout).__name__ == "EACH" else buffers[index].byte_size != needed:'
    - [layouts/reading, 'stored[: layout.nnz]', 'np.resize(stored, len(positions))']
page-against-buffer:
  doc: The page just beyond the pool is refused only if reading it leaves the buffer.
  edits:
    - [layouts/paged, 'pages, layout.num_pages)', 'pages, layout.num_pages + 1)']
    - - layouts/reading
      - 'stored[: pool_shape[0] * shape[1] * shape[2]].reshape(pool_shape)[slots]'
      - 'np.resize(stored, (len(buffers[0]) * 8 // descriptor.element_bits // max(shape[1] * shape[2], 1) or pool_shape[0], *shape[1:]))[slots]'
