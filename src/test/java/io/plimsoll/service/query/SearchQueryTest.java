package io.plimsoll.service.query;

import static io.plimsoll.lab.TestCluster.HEALTHY;
import static io.plimsoll.lab.TestCluster.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.lab.TestCluster;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchQueryTest {
    private final TestCluster cluster = new TestCluster();

    @BeforeEach
    void aClusterWithSimilarNames() {
        cluster.sync();
        cluster.apply(node("web-1", HEALTHY), node("old-web", HEALTHY));
        cluster.apply("{kind: Node, metadata: {name: n, labels: {karpenter.sh/nodepool: Web}}}");
        addPod("shop", "web-5f6b8-abcde", "web-5f6b8");
        addPod("test", "web-5f6b8-fghij", "web-5f6b8");
    }

    @Test
    void wholeNamesComeFirstAndThenThoseThatStartWithTheText() {
        assertThat(found(" WEB "))
                .containsExactly(
                        "NodePool Web",
                        "Deployment web",
                        "Deployment web",
                        "Node web-1",
                        "Pod web-5f6b8-abcde",
                        "Pod web-5f6b8-fghij",
                        "Node old-web");
    }

    @Test
    void aSlashSelectsANamespace() {
        assertThat(found("test/web")).containsExactly("Deployment web", "Pod web-5f6b8-fghij");
        assertThat(found("test/")).containsExactly("Deployment web", "Pod web-5f6b8-fghij");
        assertThat(found("tes/web")).isEmpty();
    }

    @Test
    void theBestAreKeptWhereverTheyAreInTheCluster() {
        IntStream.range(0, 50).forEach(number -> addPod("a", "my-cart-" + number, "other-5f6b8"));
        addPod("z", "cart", "other-5f6b8");

        assertThat(found("cart")).hasSize(20).startsWith("Pod cart");
        assertThat(SearchQuery.search(cluster.view().cluster(), "cart").matches())
                .isEqualTo(51);
    }

    @Test
    void theTextIsRequired() {
        assertThatThrownBy(() -> new SearchQuery().answer(cluster.view(), null))
                .hasMessage("the query parameter q is missing");
    }

    private void addPod(String namespace, String name, String replicaSet) {
        cluster.apply("""
                kind: Pod
                metadata:
                  namespace: %s
                  name: %s
                  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: %s, controller: true}]
                spec: {containers: [{name: c}]}
                """.formatted(namespace, name, replicaSet));
    }

    private List<String> found(String text) {
        return SearchQuery.search(cluster.view().cluster(), text).items().stream()
                .map(object -> object.kind() + " " + object.name())
                .toList();
    }
}
