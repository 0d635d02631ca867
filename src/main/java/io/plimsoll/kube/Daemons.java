package io.plimsoll.kube;

import java.util.concurrent.ThreadFactory;

/** Named threads that do not keep the process alive. */
record Daemons(String name) implements ThreadFactory {
    @Override
    public Thread newThread(Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
