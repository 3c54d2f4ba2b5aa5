// The errors of the stand-in runtime. Each message starts with the path of a rule.
#pragma once
#include <stdexcept>

#include "kaitaistruct.h"

namespace kaitai {

struct validation_failed_error : std::runtime_error {
    template <typename Value>
    validation_failed_error(const Value&, kstream*, const std::string& path) : runtime_error(path) {}
    template <typename Value>
    validation_failed_error(const Value&, const Value&, kstream*, const std::string& path) : runtime_error(path) {}
};

template <typename>
using validation_expr_error = validation_failed_error;
template <typename>
using validation_not_equal_error = validation_failed_error;
template <typename>
using validation_not_in_enum_error = validation_failed_error;

}  // namespace kaitai
