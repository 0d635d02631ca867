/** What every route has in common: errors, query parameters, bodies, paging and headers. */
@NullMarked
package io.plimsoll.api.http;

import org.jspecify.annotations.NullMarked;
