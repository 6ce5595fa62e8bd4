<schema xmlns="http://purl.oclc.org/dsdl/schematron" queryBinding="xslt2">
  <pattern>
    <rule context="line">
      <assert id="positive" test="@amount > 0">The amount must be above zero.</assert>
      <assert id="whole" test="@unit = 'kg' or @amount = floor(@amount)">
        <value-of select="@sku"/> comes only in whole pieces.
      </assert>
      <report id="twice" role="warning" test="preceding-sibling::line[@sku = current()/@sku]">
        <value-of select="@sku"/> is ordered twice.
      </report>
    </rule>
  </pattern>
</schema>
