package io.plimsoll.service.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.decode.schema.Lookup;
import io.plimsoll.decode.schema.ObjectSchema;
import io.plimsoll.decode.schema.OpenApiDocument;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BuiltInKindCacheTest {
    private static final Lookup GONE = new Lookup.NotServed("is not served");

    private final AtomicLong nanos = new AtomicLong();
    private final BuiltInKindCache cache = new BuiltInKindCache(nanos::get);

    @Test
    void aBuiltInKindIsRememberedForAMoment() throws IOException {
        Lookup served = served();
        ask("v1", "Pod", served);

        assertThat(ask("v1", "Pod", GONE)).isSameAs(served);
        nanos.addAndGet(BuiltInKindCache.TTL.toNanos() + 1);
        assertThat(ask("v1", "Pod", GONE)).isSameAs(GONE);
    }

    @Test
    void aCustomResourceIsAlwaysAskedFor() throws IOException {
        ask("argoproj.io/v1alpha1", "Rollout", served());
        ask("example.test/v1", "Pod", served());

        assertThat(ask("argoproj.io/v1alpha1", "Rollout", GONE)).isSameAs(GONE);
        assertThat(ask("example.test/v1", "Pod", GONE)).isSameAs(GONE);
    }

    @Test
    void aFailureIsNotRemembered() {
        ask("v1", "Pod", new Lookup.Unknown("the API server is down"));
        ask("v1", "Pod", new Lookup.Served("pods", true, null));

        assertThat(ask("v1", "Pod", GONE)).isSameAs(GONE);
    }

    private Lookup ask(String apiVersion, String kind, Lookup answerOfCluster) {
        return cache.before((anyVersion, anyKind) -> answerOfCluster).find(apiVersion, kind);
    }

    private static Lookup served() throws IOException {
        String json = """
                {"components": {"schemas": {"Pod": {"type": "object", "properties": {"kind": {"type": "string"}},
                  "x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Pod"}]}}}}
                """;
        ObjectSchema schema = OpenApiDocument.read(new ByteArrayInputStream(json.getBytes(UTF_8)))
                .schemaOf("v1", "Pod");
        return new Lookup.Served("pods", true, schema);
    }
}
