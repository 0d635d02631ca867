{loseZones: [a], drainNodes: [b], addNodes: [{like: c, count: 2}], autoscale: true, nodesDeleted: true}
