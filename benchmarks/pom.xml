<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.braid</groupId>
    <artifactId>braid-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>braid-benchmarks</artifactId>
  <description>Measurements of speed and memory, and the test that TPC-H is answered rightly.</description>

  <dependencies>
    <dependency>
      <groupId>dev.braid</groupId>
      <artifactId>braid-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.braid</groupId>
      <artifactId>braid-plugin-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>compile</scope>
    </dependency>
    <!-- Only so that the plugins are in the checkout before the tests here run. -->
    <dependency>
      <groupId>dev.braid</groupId>
      <artifactId>braid-cli</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
