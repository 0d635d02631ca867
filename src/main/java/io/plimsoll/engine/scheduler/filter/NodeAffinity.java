package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.Selector;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.NodeTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The node selector and the required node affinity. */
public record NodeAffinity(Constraints.NodeCriteria criteria) implements NodeFilter {
    private static final String MISMATCH = "node(s) didn't match Pod's node affinity/selector";

    public NodeAffinity(PluginContext context) {
        this(context.pod().constraints().nodeCriteria());
    }

    /** Empty unless every term lists nodes by name. In that case the scheduler looks at no other nodes. */
    public Optional<Set<String>> namedNodes() {
        List<NodeTerm> terms = criteria.required();
        if (terms == null || terms.isEmpty()) {
            return Optional.empty();
        }
        Set<String> named = new TreeSet<>();
        for (NodeTerm term : terms) {
            List<Set<String>> lists = term.fields().requirements().stream()
                    .filter(field -> field.operator() == Selector.Operator.In)
                    .map(Selector.Requirement::values)
                    .toList();
            if (lists.isEmpty()) {
                return Optional.empty();
            }
            lists.get(0).stream()
                    .filter(name -> lists.stream().allMatch(list -> list.contains(name)))
                    .forEach(named::add);
        }
        return Optional.of(named);
    }

    public FilterStatus notNamed(Set<String> named) {
        return FilterStatus.by(
                        this,
                        "node(s) didn't satisfy plugin(s) [NodeAffinity]",
                        "the node affinity names only " + String.join(", ", named),
                        "add the node's name to the node affinity")
                .withEffort(FilterStatus.HARD_TO_CHANGE);
    }

    @Override
    public Optional<FilterStatus> preFilterFailure() {
        return namedNodes()
                .filter(Set::isEmpty)
                .map(none -> FilterStatus.by(
                        this,
                        "pod affinity terms conflict",
                        "each term asks for two different node names",
                        "name one node in each term"));
    }

    @Override
    public boolean admitsAll() {
        return criteria.selector().isEmpty() && criteria.required() == null;
    }

    @Override
    public boolean admits(IndexedNode node) {
        return criteria.matches(node.node());
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {

        List<FilterStatus> failures = new ArrayList<>();
        for (Selector.Requirement label : Selector.of(criteria.selector()).requirements()) {
            if (!label.matches(node.labels().get(label.key()))) {
                failures.add(FilterStatus.by(
                        this,
                        MISMATCH,
                        "nodeSelector " + UnmetRequirements.describe(label, node.labels()),
                        "remove " + label + " from nodeSelector"));
            }
        }
        List<NodeTerm> terms = criteria.required();
        if (terms != null && !NodeTerm.anyMatches(terms, node.node())) {
            failures.add(FilterStatus.by(
                    this,
                    MISMATCH,
                    "node affinity " + UnmetRequirements.describe(terms, node.node()),
                    "widen the required node affinity"));
        }
        return failures;
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }
}
