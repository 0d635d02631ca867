package io.plimsoll.benchmark;

import io.plimsoll.lab.Etcd;
import io.plimsoll.lab.Etcd.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Writes one batch to etcd while the next is being generated. */
final class BatchWriter implements Consumer<Write>, AutoCloseable {
    private static final int BATCH = 1000;

    private final Etcd etcd;
    private final List<Write> batch = new ArrayList<>();
    private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

    BatchWriter(Etcd etcd) {
        this.etcd = etcd;
    }

    @Override
    public void accept(Write write) {
        batch.add(write);
        if (batch.size() == BATCH) {
            flush();
        }
    }

    @Override
    public void close() {
        flush();
        writing.join();
    }

    private void flush() {
        List<Write> full = List.copyOf(batch);
        batch.clear();
        writing.join();
        writing = CompletableFuture.runAsync(() -> etcd.write(full));
    }
}
