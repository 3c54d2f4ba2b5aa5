# The form of these entries is explained in packing.yaml.

reads-past-the-end:
  doc: A EACH is not held against the end of its input, and finds zeros there.
  each: [QuantizationDescriptor, TensorDescriptor, FileHeader, FileMetadata]
  edits:
    - [wire/records, '        record, end = cls._read(', "        data = bytes(data) + bytes(64 * (cls.__name__ == 'EACH'))\nOLD"]
index-count-is-a-hint:
  doc: The index is read until its bytes run out, whatever its count.
  edits: [[_generated/columns, "    except IndexError:\n        return None", "    except IndexError:\n        pass"]]
bad-text-replaced:
  doc: Broken UTF-8 in metadata is replaced, as JavaScript's TextDecoder does.
  edits: [[wire/violations, '"utf-8")', '"utf-8", "replace")']]
bad-names-kept:
  doc: Names are not checked for UTF-8, as Go's strings are not.
  edits:
    - [wire/reading, 'return data.decode(errors="replace").encode() == data', 'return True']
    - [containers/file_reader, 'name.decode() for name in compress', 'name.decode(errors="replace") for name in compress']
    - [containers/file_index, 'dict(zip(names, range', 'dict(zip([name.decode(errors="replace").encode() for name in names], range']
byte-order-mark-dropped:
  doc: A leading U+FEFF is dropped from text, as JavaScript's TextDecoder does.
  edits: [[wire/violations, '"utf-8")', '"utf-8-sig")']]
text-ends-at-nul:
  doc: Metadata text is a C string.
  edits: [[wire/violations, '"utf-8")', 'OLD.partition("\0")[0]']]
name-ends-at-nul:
  doc: A name is a C string.
  edits: [[_generated/columns, 'stop - 32] for', 'stop - 32].partition(b"\0")[0] for']]
names-ignore-case:
  doc: Names that differ only in case count as equal.
  edits: [[containers/file_index, 'if len(self.row_of) <', 'if len(set(map(bytes.lower, self.names))) <']]
names-normalized:
  doc: Names are compared after Unicode normalization.
  edits: [[containers/file_index, 'if len(self.row_of) <', 'if len({__import__("unicodedata").normalize("NFC", name.decode()) for name in self.names}) <']]
sorted-by-utf16:
  doc: Names are ordered by UTF-16 units, as in JavaScript and Java.
  edits: [[containers/file_index, 'sorted(self.listed_names)', 'sorted(self.listed_names, key=lambda name: name.decode().encode("utf-16-be"))']]
sorted-by-signed-bytes:
  doc: Names are ordered by signed `char`.
  edits: [[containers/file_index, 'sorted(self.listed_names)', 'sorted(self.listed_names, key=lambda name: [byte ^ 128 for byte in name])']]
prototype-names:
  doc: Tensors are kept in a JavaScript object, which loses the name __proto__.
  edits: [[adapter/containers, 'for name, tensor in file.items() for', 'for name, tensor in file.items() if name != "__proto__" for']]
name-length-in-characters:
  doc: The writer counts a name in characters.
  edits: [[_generated/container, 'fitting(len(name_bytes),', 'fitting(len(self.name),']]
trailing-bytes-refused:
  doc: Bytes after a descriptor are an error.
  edits: [[adapter/tensors, '        return {"descriptor": descriptor.to_json(), "consumed"', "        if consumed < len(data_of(request)):\n            raise hr.TruncatedError('')\nOLD"]]
consumes-everything:
  doc: A decoder reports the length of its input.
  edits: [[adapter/tensors, 'str(consumed)', 'str(len(data_of(request)))']]
quantization-length-ignored:
  doc: The next section is taken to follow the scheme's fields, whatever its stated length.
  edits: [[_generated/tensor, "bytes(data[pos:stop])\n            pos = stop", 'b""']]
sections-in-flag-order:
  doc: The extension type is read before the statistics, as its flag is lower.
  edits:
    - - _generated/tensor
      - '        statistics: Any = None'
      - |-2
                if flags & 12 == 12:
                    data = bytes(data[:pos]) + bytes(data[pos + 20 : pos + 92]) + bytes(data[pos : pos + 20]) + bytes(data[pos + 92 :])
        OLD
stream-pads-buffers:
  doc: The writer pads each buffer of a stream to 8 bytes.
  edits: [[containers/stream, 'write_all(file, buffer)', 'OLD; write_all(file, bytes(-len(buffer) % 8))']]
cut-prefix-is-the-end:
  doc: A stream that stops inside a prefix has simply ended.
  edits: [[containers/stream, 'while prefix := self._read(TensorDescriptor.prefix_length):', 'while len(prefix := self._read(TensorDescriptor.prefix_length)) == TensorDescriptor.prefix_length:']]
later-buffers-unaligned:
  doc: The writer aligns only the first buffer of a tensor in a file.
  seen: safetensors/safetensors/issues/231
  edits: [[containers/file_writer, 'self._header.data_buffer_alignment) for buffer in buffers', 'self._header.data_buffer_alignment if n == 0 else 1) for n, buffer in enumerate(buffers)']]
alignment-always-4096:
  doc: The reader ignores the alignment in the header.
  edits: [[containers/file_reader, 'self.structure.header.data_buffer_alignment', '4096']]
pads-a-whole-page:
  doc: The reader rounds an aligned offset up to the next page.
  edits: [[containers/file_reader, 'end + -end % self', 'end and end + 1 + -(end + 1) % self']]
crc-32:
  doc: Reader and writer both use zlib's CRC-32.
  edits:
    - [containers/file_structure, 'google_crc32c.value(index)', '__import__("zlib").crc32(index)']
    - [containers/file_writer, 'google_crc32c.value(index)', '__import__("zlib").crc32(index)']
crc-is-signed:
  doc: The computed checksum is a signed number, as from JavaScript's bit operators.
  edits: [[containers/file_structure, '(actual := google_crc32c.value(index)) !=', '(actual := (google_crc32c.value(index) ^ 2**31) - 2**31) !=']]
index-order-is-file-order:
  doc: Members are taken to follow their head in the index.
  edits: [[containers/file_index, 'if (locations["descriptor_offset"][1:] <', 'if all(locations["data_length"]) and (locations["descriptor_offset"][1:] <']]
count-hint-trusted:
  doc: A wrong count hint is an error.
  edits: [[containers/file_index, 'if len(self.row_of) < len(self.names):', 'if len(self.row_of) < len(self.names) or self.names and header.tensor_count_hint not in (None, len(self.names)):']]
section-end-wraps:
  doc: The end of the index wraps at 64 bits.
  edits: [[_generated/container, "trailer.index_length <= ofs_trailer\n        and trailer.index_offset <= ofs_trailer - trailer.index_length", '(trailer.index_offset + trailer.index_length) % 2**64 <= ofs_trailer']]
writer-omits-metadata-flag:
  doc: The writer never sets the metadata flag.
  edits: [[containers/file_writer, 'flags |= FileHeader.has_metadata', 'pass']]
corrections-in-reverse:
  doc: The first correction wins.
  edits: [[tensors/composite, "enumerate(self.members):\n            start", "enumerate(self.members[:1] + self.members[:0:-1]):\n            start"]]
add-replaces:
  doc: An additive overlay replaces.
  edits: [[tensors/composite, 'if position and head.combine_op == CombineOp.ADD', 'if False']]
zeros-do-not-replace:
  doc: A correction's zeros are transparent.
  edits: [[tensors/composite, 'CombineOp.ADD else update', 'CombineOp.ADD else np.where(update == 0, box[entries], update) if position and dtype.kind != "V" else update']]
touching-parts-overlap:
  doc: Parts that touch count as overlapping.
  edits: [[tensors/composite_rules, '    sweeps = []', "    stops += np.uint64(1)\nOLD"]]
only-neighbours-compared:
  doc: Each part is compared only with the next one.
  edits: [[tensors/composite_rules, '        _check_disjoint(members)', "        for n in range(len(members)):\n            _check_disjoint(members[n : n + 2])"]]
nested-members-counted:
  doc: The members of a nested head count toward the outer head.
  edits: [[tensors/composite_rules, 'if len(members) != layout.member_count:', 'if len(members) + sum(getattr(m.layout, "member_count", 0) for m in members) != layout.member_count:']]
index-count-too-low:
  doc: Entries beyond the index's count are read as well.
  edits: [[_generated/columns, "    except IndexError:\n", "        while pos + INDEX_ENTRY_WITHOUT_NAME < len(data):\n            pos += data[pos] + INDEX_ENTRY_WITHOUT_NAME\n            starts.append(pos)\nOLD"]]
