package io.plimsoll.service.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.plimsoll.engine.kubelet.swap.ContainerSwap;
import io.plimsoll.engine.kubelet.swap.NodeSwap;
import io.plimsoll.engine.nodelifecycle.ZoneHealth;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.quantity.Resources;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.util.List;

/** What does not apply is left out of an answer. What is unknown is there, as null. */
@Singleton
final class JsonStyle implements ObjectMapperCustomizer {
    @Override
    public void customize(ObjectMapper mapper) {
        mapper.setDefaultPropertyInclusion(Include.NON_NULL);
        mapper.registerModule(new SimpleModule().addSerializer(Resources.class, new ResourcesSerializer()));
        mapper.enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);
        for (Class<?> withUnknowns : List.of(NodeSwap.class, ContainerSwap.class, ZoneHealth.class)) {
            mapper.configOverride(withUnknowns).setInclude(JsonInclude.Value.construct(Include.ALWAYS, Include.ALWAYS));
        }
        mapper.configOverride(KubeletSettings.Topology.class)
                .setInclude(JsonInclude.Value.construct(Include.NON_EMPTY, Include.ALWAYS));
    }
}
