/** YAML and JSON into the model, with the API server's defaults. */
@NullMarked
package io.plimsoll.manifest;

import org.jspecify.annotations.NullMarked;
