package dev.braid.testkit.server;

import java.util.List;
import org.testcontainers.containers.GenericContainer;

/** A server in a container. The host's port is fixed, so that it is the same after a restart. */
final class ContainerInstance implements Instance {
    private final GenericContainer<?> container;

    ContainerInstance(Recipe recipe, int port) {
        container = recipe.container();
        container.setPortBindings(
                List.of("127.0.0.1:" + port + ":" + container.getExposedPorts().get(0)));
    }

    @Override
    public void start() {
        if (container.getContainerId() == null) {
            container.start();
        } else {
            container
                    .getDockerClient()
                    .startContainerCmd(container.getContainerId())
                    .exec();
        }
    }

    @Override
    public void stop() {
        if (isAlive()) {
            container
                    .getDockerClient()
                    .stopContainerCmd(container.getContainerId())
                    .exec();
        }
    }

    @Override
    public void kill() {
        if (isAlive()) {
            container
                    .getDockerClient()
                    .killContainerCmd(container.getContainerId())
                    .exec();
        }
    }

    @Override
    public boolean isAlive() {
        return container.isRunning();
    }

    @Override
    public String log() {
        return container.getLogs();
    }

    @Override
    public void remove() {
        container.stop();
    }
}
