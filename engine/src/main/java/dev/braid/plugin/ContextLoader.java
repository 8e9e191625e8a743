package dev.braid.plugin;

import java.util.concurrent.Callable;

/** Sets the thread's context class loader for a call. Drivers look their own parts up through it. */
final class ContextLoader {
    private ContextLoader() {}

    static <T> T call(ClassLoader loader, Callable<T> task) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return task.call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
