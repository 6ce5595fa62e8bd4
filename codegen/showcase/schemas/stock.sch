<schema xmlns="http://purl.oclc.org/dsdl/schematron" queryBinding="xslt2">
  <ns prefix="s" uri="urn:example:stock"/>
  <pattern>
    <rule context="/s:GetStock">
      <assert id="article" test="starts-with(s:article, 'A-')">Articles begin with A.</assert>
    </rule>
    <rule context="/s:Stock">
      <assert id="dozens" test="s:pieces mod 12 = 0">Stock is kept in dozens.</assert>
    </rule>
  </pattern>
</schema>
