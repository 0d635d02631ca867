package io.plimsoll.service.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.lab.TestCluster;
import io.plimsoll.model.cluster.Kind;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NamespaceQueryTest {
    private final TestCluster cluster = new TestCluster();
    private final NamespaceQuery query = new NamespaceQuery();

    @BeforeEach
    void anEmptyNamespaceAndAPodWhoseNamespaceWasNotRead() {
        cluster.sync();
        cluster.apply("{kind: Namespace, metadata: {name: payments}}");
        cluster.apply(TestCluster.pod("web", "a", 1, ""));
    }

    @Test
    void aMistypedNamespaceIsNamedWithTheClosestOne() {
        String message = "There is no namespace named \"paymnets\". Did you mean payments?";

        assertThatThrownBy(() -> query.answer(cluster.view(), "paymnets")).hasMessage(message);
        assertThat(NamespaceQuery.listWarnings(cluster.view(), "paymnets")).containsExactly(message);
    }

    @Test
    void aNamespaceExistsIfItsObjectOrOneOfItsPodsIsKnown() {
        assertThat(query.answer(cluster.view(), "payments").terminating()).isFalse();
        assertThat(query.answer(cluster.view(), "default").terminating()).isNull();
        assertThat(NamespaceQuery.listWarnings(cluster.view(), "payments")).isEmpty();
        assertThat(NamespaceQuery.listWarnings(cluster.view(), "default")).isEmpty();
    }

    @Test
    void withoutTheNamespaceObjectsNoneIsCalledMissing() {
        cluster.forbid(Kind.Namespace);

        assertThatThrownBy(() -> query.answer(cluster.view(), "other")).hasMessageContaining("is unknown");
        assertThat(NamespaceQuery.filterWarning(cluster.view(), "other")).isEmpty();
    }
}
