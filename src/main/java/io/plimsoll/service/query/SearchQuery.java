package io.plimsoll.service.query;

import io.plimsoll.analysis.workload.WorkloadInventory;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which pools, nodes, workloads and pods have this text in their name? It reads each name once, and keeps the best. */
@Singleton
public final class SearchQuery {

    private static final int SHOWN = 20;

    /** A namespace, a slash and a name. */
    private static final int MAX_LENGTH = 63 + 1 + 253;

    /** {@code items} has the best of the {@code matches}. */
    public record SearchResult(List<ObjectReference> items, int matches) {}

    /** In the order of the results. A workload comes before its pods, whose names start with its own. */
    private enum Group {
        POOL,
        NODE,
        WORKLOAD,
        POD
    }

    private enum Closeness {
        WHOLE_NAME,
        START,
        ELSEWHERE
    }

    private record Match(Closeness closeness, Group group, ObjectKey key, String kind) {
        static final Comparator<Match> BEST_FIRST = Comparator.comparing(Match::closeness)
                .thenComparing(Match::group)
                .thenComparing(Match::key)
                .thenComparing(Match::kind);
    }

    public SearchResult answer(ClusterView view, @Nullable Field text) {
        Field given = (text == null ? Field.absent("the query parameter q") : text).required();
        if (given.text().isBlank() || given.text().length() > MAX_LENGTH) {
            throw given.invalid("must have from 1 to " + MAX_LENGTH + " characters");
        }
        return search(Require.syncedCluster(view), given.text());
    }

    static SearchResult search(Cluster cluster, String text) {
        BestMatches best = new BestMatches(text);
        cluster.nodes().values().stream()
                .map(Node::pool)
                .filter(pool -> !pool.isEmpty())
                .distinct()
                .forEach(pool -> best.offer(Group.POOL, "NodePool", ObjectKey.clusterScoped(pool)));
        cluster.nodes().keySet().forEach(node -> best.offer(Group.NODE, "Node", ObjectKey.clusterScoped(node)));
        new WorkloadInventory(cluster)
                .namesContaining(best.name)
                .forEach(workload -> best.offer(Group.WORKLOAD, workload.kind(), workload.key()));
        cluster.pods().values().forEach(pod -> best.offer(Group.POD, "Pod", pod.key()));
        return best.result();
    }

    private static final class BestMatches {
        private final TreeSet<Match> kept = new TreeSet<>(Match.BEST_FIRST);
        private final @Nullable String namespace;
        private final String name;
        private int matches;

        BestMatches(String text) {
            String wanted = text.strip().toLowerCase(Locale.ROOT);
            int slash = wanted.indexOf('/');
            namespace = slash < 0 ? null : wanted.substring(0, slash);
            name = wanted.substring(slash + 1);
        }

        void offer(Group group, String kind, ObjectKey key) {
            // A pool's name is a label's value, so it alone may have capitals.
            String own = group == Group.POOL ? key.name().toLowerCase(Locale.ROOT) : key.name();
            int at = ListFilters.allows(namespace, key.namespace()) ? own.indexOf(name) : -1;
            if (at < 0) {
                return;
            }
            matches++;
            Closeness closeness =
                    own.equals(name) ? Closeness.WHOLE_NAME : at == 0 ? Closeness.START : Closeness.ELSEWHERE;
            Match match = new Match(closeness, group, key, kind);
            if (kept.size() < SHOWN) {
                kept.add(match);
            } else if (Match.BEST_FIRST.compare(match, kept.last()) < 0) {
                kept.pollLast();
                kept.add(match);
            }
        }

        SearchResult result() {
            return new SearchResult(
                    kept.stream()
                            .map(match -> ObjectReference.to(match.kind(), match.key()))
                            .toList(),
                    matches);
        }
    }
}
