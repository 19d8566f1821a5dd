#pragma once

#include <functional>
#include <string_view>

#include "analysis/footprint/footprint.hpp"
#include "api/fields.hpp"
#include "base/files.hpp"
#include "base/json_writer.hpp"

// The footprint's request and reply. Each writer puts fields into an object that is already open.
namespace flowquota::api {

/// The fields `targetSeconds` and `compare`.
analysis::FootprintOptions read_footprint_options(const Field& request);

/// Adds fields to an option of the comparison.
using OptionWriter = std::function<void(const analysis::DesignOption&)>;

/// Every field of the reply but those that trying the fixes decides: `fixes`, `findings` and `headline`.
void write_footprint(JsonWriter& reply, const analysis::Footprint& footprint, const Files& files,
                     const OptionWriter& write_more);
void write_fix_fields(JsonWriter& reply, const analysis::Flow& flow, const analysis::Fix& fix);

void write_bounds(JsonWriter& reply, std::string_view name, analysis::Range bounds);
void write_amounts(JsonWriter& reply, const analysis::Amounts& amounts);
/// One element of `gauges`. `child_of` is empty for the workflow's own limits.
void write_gauge(JsonWriter& reply, const analysis::Limit& limit, std::string_view child_of = {},
                 Verdict at_best = Verdict::fits);

}  // namespace flowquota::api
