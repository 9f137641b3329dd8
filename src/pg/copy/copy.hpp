#pragma once

namespace ulid {

// Defines the setting ulid.batch_copy.
void define_batch_copy();

}  // namespace ulid
