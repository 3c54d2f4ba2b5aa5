<!-- Pins the JVM build of the official compiler. Only this build writes C++11 and prints style warnings. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>hurray-ref</groupId>
  <artifactId>kaitai-compiler</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>io.kaitai</groupId>
      <artifactId>kaitai-struct-compiler_2.13</artifactId>
      <version>0.11</version>
    </dependency>
  </dependencies>
</project>
