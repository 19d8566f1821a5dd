#pragma once

#include <string_view>
#include <vector>

#include "asl/field.hpp"
#include "catalogue/draws.hpp"
#include "catalogue/resource_settings.hpp"

namespace flowquota::asl {

struct Measured {
  double amount = 1;
  bool is_guess = false;
};

/// The parameters at a path as catalogue::Draw writes it. A part that is computed stands for all below it.
std::vector<Field> parameters_at(const Field& arguments, std::string_view path);

/// A Glue worker's type names its DPUs: G.1X, G.2X, and G.025X for a quarter.
std::optional<double> dpus_of_worker(std::string_view type);

/// How much of a row's quota one call takes. `arguments` are those of the definition, or those of one run as JSON.
Measured measure(const catalogue::Draw& row, const Field& arguments,
                 const catalogue::ResourceSettings* settings = nullptr);

}  // namespace flowquota::asl
